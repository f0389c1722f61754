import { buffer } from "node:stream/consumers";
import { failureOf, type Json, type OutgoingFile, PlatformError } from "@coffer/channel-core";
import { z } from "zod";
import { type Client, read } from "./client.ts";
import { unreachable } from "./failures.ts";

const MIB = 1024 * 1024;
export const MAX_DOWNLOAD_BYTES: number = 100 * MIB;
export const MAX_UPLOAD_BYTES: number = 30 * MIB;
const MAX_IMAGE_BYTES = 10 * MIB;

const reference = z.object({ messageId: z.string(), key: z.string(), type: z.enum(["image", "file"]) });
const uploadedImage = z.object({ data: z.object({ image_key: z.string() }) });
const uploadedFile = z.object({ data: z.object({ file_key: z.string() }) });

/** Returns the type and the content of the message that shows the file. An upload by itself shows nothing. */
export async function upload(
  client: Client,
  { name, content, image }: OutgoingFile,
  signal: AbortSignal,
): Promise<[type: "image" | "file", content: object]> {
  if (content.length === 0)
    throw new PlatformError(
      { kind: "refused" },
      { en: "Feishu takes no empty file.", zh: "飞书不接受空文件。" },
    );
  const form = (part: string, fields: Record<string, string>): FormData => {
    const body = new FormData();
    for (const [key, value] of Object.entries(fields)) body.set(key, value);
    body.set(part, new Blob([content as Uint8Array<ArrayBuffer>]), name);
    return body;
  };
  if (image && content.length <= MAX_IMAGE_BYTES) {
    try {
      const body = form("image", { image_type: "message" });
      return ["image", (await client.call({ path: "/im/v1/images", body }, uploadedImage, signal)).data];
    } catch (error) {
      // A picture that is too tall or too wide can still go as a file.
      if (failureOf(error).kind !== "refused") throw error;
    }
  }
  const body = form("file", { file_type: "stream", file_name: name });
  return ["file", (await client.call({ path: "/im/v1/files", body }, uploadedFile, signal)).data];
}

export async function* download(client: Client, ref: Json, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  const { messageId, key, type } = reference.parse(ref);
  const path = `/im/v1/messages/${encodeURIComponent(messageId)}/resources/${encodeURIComponent(key)}?type=${type}`;
  const answer = await client.authorized(path, signal, async (target) => {
    const file = await client.http
      .open({ ...target, signal })
      .catch((error) => Promise.reject(unreachable(error)));
    // The file itself may be JSON that looks like a refusal, so only the status tells them apart.
    return { ...file, content: file.body, body: file.status === 200 ? Buffer.of() : await buffer(file.body) };
  });
  if (answer.status !== 200) read(answer, z.never(), {});
  yield* answer.content;
}
