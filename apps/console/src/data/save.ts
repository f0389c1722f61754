import type { Download } from "@coffer/admin-api/client";

const KEEP_MS = 60_000;

/** Rejects if the download breaks off, so a part is never offered as the file. */
export async function toBlob(download: Download): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const chunk of download) parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
  // With this type a browser never opens it as a page.
  return new Blob(parts, { type: "application/octet-stream" });
}

export function save(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
