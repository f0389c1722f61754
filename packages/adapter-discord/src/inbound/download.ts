import { type Json, PlatformError } from "@coffer/channel-core";
import type { HttpStream } from "@coffer/http";
import { z } from "zod";
import type { Client } from "../api/client.ts";
import { message, snowflake } from "../api/shapes.ts";

const reference = z.object({ channelId: snowflake, messageId: snowflake, id: snowflake, url: z.url() });

/** Fetches an attachment. Its link is signed, so it needs no token, and expires after a day. */
export async function* download(client: Client, ref: Json, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  const { channelId, messageId, id, url } = reference.parse(ref);
  let file = await open(client, url, signal);
  if (!file) {
    const fresh = await client.get(`/channels/${channelId}/messages/${messageId}`, message, signal);
    const parts = [fresh, ...fresh.message_snapshots.map((one) => one.message)];
    const renewed = parts.flatMap((part) => part.attachments).find((one) => one.id === id);
    file = renewed && (await open(client, renewed.url, signal));
  }
  if (!file)
    throw new PlatformError(
      { kind: "refused" },
      { en: "Discord no longer has that file.", zh: "Discord 上已没有那个文件。" },
    );
  yield* file.body;
}

/** Undefined if the link no longer works. */
async function open(client: Client, url: string, signal: AbortSignal): Promise<HttpStream | undefined> {
  const file = await client.http.open({ url, signal });
  if (file.status === 200) return file;
  file.cancel();
  if (file.status < 500 && file.status !== 429) return undefined;
  throw new PlatformError(
    { kind: "retry" },
    {
      en: `Discord's file host had an error (HTTP ${file.status}).`,
      zh: `Discord 的文件服务器出错（HTTP ${file.status}）。`,
    },
  );
}
