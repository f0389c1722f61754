import type { Attachment } from "@coffer/agent-registry";

/** The four kinds of picture that models take, by their first bytes: names and stated types can lie. */
export function imageTypeOf(content: Uint8Array): Attachment["imageType"] {
  const head = Buffer.from(content.subarray(0, 12)).toString("latin1");
  if (head.startsWith("\x89PNG\r\n")) return "image/png";
  if (head.startsWith("\xff\xd8\xff")) return "image/jpeg";
  if (/^GIF8[79]a/.test(head)) return "image/gif";
  return /^RIFF.{4}WEBP/s.test(head) ? "image/webp" : undefined;
}
