import { existsSync } from "node:fs";
import type { LanguageModelV4FilePart } from "@ai-sdk/provider";
import { type Attachment, readWorkspaceFile } from "@coffer/agent-registry";
import type { Words } from "./words.ts";

const LARGEST_TEXT_BYTES = 256 * 1024;
const UTF_16_MARKS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

/** An attachment as a model can take it, or why it cannot. */
export type AttachmentContent =
  { readonly picture: LanguageModelV4FilePart } | { readonly text: string } | { readonly unread: string };

export async function readAttachment(
  { path, imageType }: Attachment,
  workspace: string,
  roomBytes: number,
  words: Words,
): Promise<AttachmentContent> {
  const limit = Math.max(0, Math.min(roomBytes, LARGEST_TEXT_BYTES));
  const file = await readWorkspaceFile({ workspace }, path, imageType ? undefined : limit);
  if (!file) return { unread: existsSync(path) ? words.whyOutside : words.whyGone };
  const bytes = file.content;
  if (bytes.length < file.size) {
    return { unread: words.whyTooLarge(Math.floor(limit / 1024)) };
  }
  if (imageType)
    return {
      picture: { type: "file", mediaType: imageType, data: { type: "data", data: bytes.toString("base64") } },
    };
  const text = decode(bytes);
  return text === undefined ? { unread: words.whyBinary } : { text };
}

function decode(bytes: Buffer): string | undefined {
  try {
    const text = new TextDecoder(UTF_16_MARKS[bytes.toString("hex", 0, 2)], { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text.replaceAll("\r\n", "\n");
  } catch {
    return undefined;
  }
}
