import { readBounded } from "@coffer/agent-registry";
import { LIMITS } from "../settings/limits.ts";
import type { Channel } from "./channel.ts";

const refusal = (status: number, text: string): Response => new Response(`${text}\n`, { status });

/** Hands a platform's request to the adapter, with its size bounded. */
export async function answerWebhook(channel: Channel | undefined, request: Request): Promise<Response> {
  const webhook = channel?.settings.adapter.webhook;
  if (!channel || !webhook) return refusal(404, "No channel takes events here.");
  const { url, method, headers } = request;
  const limit = LIMITS.webhookBytes;
  try {
    const isTooLarge = Number(headers.get("content-length")) > limit;
    const body = isTooLarge ? undefined : request.body && (await readBounded(request.body, limit));
    if (body === undefined) return refusal(413, `The body is over the limit of ${limit} bytes.`);
    return await webhook.handle(new Request(url, { method, headers, body }), channel.host);
  } catch (error) {
    channel.settings.report("An event was not taken", error, "warn");
    return refusal(503, "The event was not stored. Send it again.");
  }
}
