import { randomUUID } from "node:crypto";
import type { OutgoingFile } from "@coffer/channel-core";

export const MAX_FILE_BYTES = 20 * 1024 * 1024;
const MAX_SHELF_BYTES = 5 * MAX_FILE_BYTES;
const MAX_FILES = 200;

/** A file that the chat holds. */
export interface WebChatFile {
  readonly id: string;
  readonly name: string;
  readonly bytes: number;
  /** Known to be a PNG, JPEG, GIF or WebP picture. */
  readonly image: boolean;
}

/** The newest files that went either way. */
export class FileShelf {
  readonly #files = new Map<string, WebChatFile & { readonly content: Uint8Array }>();
  #bytes = 0;

  add({ name, content, image }: OutgoingFile): WebChatFile {
    const file = { id: randomUUID(), name, bytes: content.length, image };
    this.#files.set(file.id, { ...file, content });
    this.#bytes += file.bytes;
    for (const oldest of this.#files.values()) {
      if (this.#files.size <= MAX_FILES && this.#bytes <= MAX_SHELF_BYTES) break;
      this.#files.delete(oldest.id);
      this.#bytes -= oldest.bytes;
    }
    return file;
  }

  get(id: string): (WebChatFile & { readonly content: Uint8Array }) | undefined {
    return this.#files.get(id);
  }
}
