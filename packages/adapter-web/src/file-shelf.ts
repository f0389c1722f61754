import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { OutgoingFile } from "@coffer/channel-core";

export const MAX_FILE_BYTES = 20 * 1024 * 1024;
const MAX_BYTES_IN_MEMORY = 5 * MAX_FILE_BYTES;
const MAX_BYTES_ON_DISK = 50 * MAX_FILE_BYTES;
const MAX_FILES = 500;

/** A file that the chat holds. */
export interface WebChatFile {
  readonly id: string;
  readonly name: string;
  readonly bytes: number;
  /** Known to be a PNG, JPEG, GIF or WebP picture. */
  readonly image: boolean;
}

interface Entry {
  readonly file: WebChatFile;
  readonly at: number;
  /** Left out if it is on disk. */
  readonly content?: Uint8Array;
}

/** The newest files that went either way. In a directory, each is `ID`, with its entry in `ID.json`. */
export class FileShelf {
  readonly #directory: string | undefined;
  #loaded: Map<string, Entry> | undefined;

  constructor(directory: string | undefined) {
    this.#directory = directory;
  }

  add({ name, content, image }: OutgoingFile): WebChatFile {
    const entries = this.#entries;
    const entry = { file: { id: randomUUID(), name, bytes: content.length, image }, at: Date.now() };
    if (this.#directory) write(this.#directory, entry, content);
    entries.set(entry.file.id, this.#directory ? entry : { ...entry, content });

    const room = this.#directory ? MAX_BYTES_ON_DISK : MAX_BYTES_IN_MEMORY;
    let bytes = [...entries.values()].reduce((sum, { file }) => sum + file.bytes, 0);
    for (const { file: oldest } of entries.values()) {
      if (entries.size <= MAX_FILES && bytes <= room) break;
      this.#remove(oldest.id);
      bytes -= oldest.bytes;
    }
    return entry.file;
  }

  describe(id: string): WebChatFile | undefined {
    return this.#entries.get(id)?.file;
  }

  content(id: string): Uint8Array | undefined {
    const entry = this.#entries.get(id);
    if (!entry || !this.#directory) return entry?.content;
    const path = join(this.#directory, id);
    return existsSync(path) ? readFileSync(path) : undefined;
  }

  dropBefore(time: number): void {
    for (const { file, at } of this.#entries.values()) if (at < time) this.#remove(file.id);
  }

  get #entries(): Map<string, Entry> {
    this.#loaded ??= new Map(entriesIn(this.#directory).map((entry) => [entry.file.id, entry]));
    return this.#loaded;
  }

  #remove(id: string): void {
    this.#entries.delete(id);
    if (this.#directory) erase(this.#directory, id);
  }
}

function write(directory: string, entry: Entry, content: Uint8Array): void {
  const path = join(directory, entry.file.id);
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  try {
    writeFileSync(path, content, { mode: 0o600 });
    writeFileSync(`${path}.json`, JSON.stringify(entry), { mode: 0o600 });
  } catch (error) {
    erase(directory, entry.file.id);
    throw error;
  }
}

function erase(directory: string, id: string): void {
  for (const name of [id, `${id}.json`]) rmSync(join(directory, name), { force: true });
}

/** Oldest first. */
function entriesIn(directory: string | undefined): Entry[] {
  if (!directory || !existsSync(directory)) return [];
  const entries: Entry[] = [];
  for (const id of readdirSync(directory).filter((name) => /^[0-9a-f-]{36}$/.test(name))) {
    try {
      entries.push(JSON.parse(readFileSync(join(directory, `${id}.json`), "utf8")));
    } catch {
      // A crash cut this one short, so no message names it.
      erase(directory, id);
    }
  }
  return entries.sort((a, b) => a.at - b.at);
}
