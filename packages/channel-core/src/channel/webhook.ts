import { LIMITS } from "../limits.ts";
import type { Channel } from "./channel.ts";

const refusal = (status: number, text: string): Response => new Response(`${text}\n`, { status });

/** Hands a platform's request to the adapter, with its size bounded. */
export async function answerWebhook(channel: Channel | undefined, request: Request): Promise<Response> {
  const webhook = channel?.context.adapter.webhook;
  if (!channel || !webhook) return refusal(404, "No channel takes events here.");
  const { logger, describe, name } = channel.context;
  try {
    const body = await boundedBody(request);
    if (body === "too large")
      return refusal(413, `The body is over the limit of ${LIMITS.webhookBytes} bytes.`);
    const { url, method, headers } = request;
    return await webhook.handle(new Request(url, { method, headers, body }), channel.host);
  } catch (error) {
    logger.warn({ channel: name, cause: describe(error) }, "An event was not taken");
    return refusal(503, "The event was not stored. Send it again.");
  }
}

async function boundedBody(request: Request): Promise<Buffer | null | "too large"> {
  if (Number(request.headers.get("content-length")) > LIMITS.webhookBytes) return "too large";
  if (!request.body) return null;
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of request.body) {
    bytes += chunk.length;
    if (bytes > LIMITS.webhookBytes) return "too large";
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
