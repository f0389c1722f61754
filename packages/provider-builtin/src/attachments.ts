import { readFile, realpath, stat } from "node:fs/promises";
import { sep } from "node:path";
import type { LanguageModelV4FilePart } from "@ai-sdk/provider";
import type { Attachment } from "@coffer/agent-registry";

const LARGEST_TEXT_BYTES = 256 * 1024;
const UTF_16_MARKS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

/** An attachment as a model can take it, or why it cannot. */
export type AttachmentContent =
  { readonly picture: LanguageModelV4FilePart } | { readonly text: string } | { readonly unread: string };

export async function readAttachment(
  { path, imageType }: Attachment,
  workspace: string,
  roomBytes: number,
): Promise<AttachmentContent> {
  const limit = Math.max(0, Math.min(roomBytes, LARGEST_TEXT_BYTES));
  let bytes: Buffer;
  try {
    // Other agents write to the workspace, and could have left a link or a pipe in the file's place.
    const [file, root] = await Promise.all([realpath(path), realpath(workspace)]);
    const status = await stat(file);
    if (!file.startsWith(root + sep) || !status.isFile())
      return { unread: "it is not a file in the workspace" };
    if (!imageType && status.size > limit) {
      return { unread: `only pictures and up to ${Math.floor(limit / 1024)} KB of text fit this model` };
    }
    bytes = await readFile(file);
  } catch {
    return { unread: "it is no longer there" };
  }
  if (imageType)
    return {
      picture: { type: "file", mediaType: imageType, data: { type: "data", data: bytes.toString("base64") } },
    };
  const text = decode(bytes);
  return text === undefined ? { unread: "it is neither a picture nor UTF-8 text" } : { text };
}

function decode(bytes: Buffer): string | undefined {
  try {
    const text = new TextDecoder(UTF_16_MARKS[bytes.toString("hex", 0, 2)], { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text.replaceAll("\r\n", "\n");
  } catch {
    return undefined;
  }
}
