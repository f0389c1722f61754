import { readBounded } from "@coffer/agent-registry";
import { LIMITS } from "../settings/limits.ts";
import type { Channel } from "./channel.ts";

export function textResponse(status: number, text: string, headers?: Record<string, string>): Response {
  return new Response(`${text}\n`, { status, headers });
}

export function tooLarge(): Response {
  return textResponse(413, `The body is over the limit of ${LIMITS.webhookBytes} bytes.`);
}

/** Undefined if it is too large. */
export async function readWebhookBody({ headers, body }: Request): Promise<Buffer | undefined> {
  const limit = LIMITS.webhookBytes;
  return Number(headers.get("content-length")) > limit ? undefined : readBounded(body ?? [], limit);
}

/** Hands a platform's request to the adapter, with its size bounded. */
export async function answerWebhook(channel: Channel | undefined, request: Request): Promise<Response> {
  const webhook = channel?.settings.adapter.webhook;
  if (!channel || !webhook) return textResponse(404, "No channel takes events here.");
  const { url, method, headers } = request;
  try {
    const body = await readWebhookBody(request);
    if (!body) return tooLarge();
    return await webhook.handle(
      new Request(url, { method, headers, body: request.body && body }),
      channel.host,
    );
  } catch (error) {
    channel.settings.report("An event was not taken", error, "warn");
    return textResponse(503, "The event was not stored. Send it again.");
  }
}
