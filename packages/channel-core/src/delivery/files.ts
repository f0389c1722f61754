import { mkdir, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { readWorkspaceFile, type WorkspaceFile } from "@coffer/agent-registry";
import { v7 as newId } from "uuid";
import type { Address } from "../adapter/envelope.ts";
import { refusal } from "../adapter/platform-error.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { OutboxContent } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import { digest } from "../support/digest.ts";
import { demandRoom } from "../support/disk-room.ts";
import { imageTypeOf } from "../support/image-type.ts";
import { takeFileRequests } from "../text/index.ts";
import { composeNotice, composeReply } from "./compose.ts";

type FileContent = Extract<OutboxContent, { type: "file" }>;

/** A file that an agent or a command hands over as bytes. */
export interface GivenFile {
  readonly name: string;
  readonly content: Uint8Array;
}

/** The files that a turn has asked to send, with the digest of each that has been posted. */
export type RequestedFiles = ReadonlyMap<string, string | undefined>;

/**
 * An agent's words, followed by the files that they ask to have sent and those that it gave, as they are now.
 * While the turn goes on, a file may be still to come or to change. So the last part of a reply also has the
 * `earlier` files that were missing then or are different now.
 */
export async function composeAgentReply(
  settings: ChannelSettings,
  part: { readonly markdown: string; readonly given: readonly GivenFile[]; readonly isLast: boolean },
  earlier: RequestedFiles,
): Promise<{ contents: OutboxContent[]; requested: RequestedFiles }> {
  const { adapter, messages, describe, clean } = settings;
  const { words, paths } = takeFileRequests(part.markdown);
  const contents = composeReply(adapter, words);
  const requested = new Map(earlier);
  const due = new Set([...(part.isLast ? earlier.keys() : []), ...paths]);
  for (const [index, file] of [...due, ...part.given].slice(0, LIMITS.filesPerReply + 1).entries()) {
    const isPath = typeof file === "string";
    try {
      if (index === LIMITS.filesPerReply) throw refusal(messages.tooManyFiles(LIMITS.filesPerReply));
      const spooled = await (isPath ? spoolWorkspaceFile(settings, file) : spoolFile(settings, file));
      if (isPath && earlier.get(file) === spooled.sha256) await discardCopy(settings.spool, spooled);
      else contents.push(spooled);
      if (isPath) requested.set(file, spooled.sha256);
    } catch (error) {
      if (isPath) requested.set(file, earlier.get(file));
      if (isPath && (!part.isLast || (earlier.get(file) && !paths.includes(file)))) continue;
      const name = excerpt(clean(isPath ? file : file.name), 200);
      contents.push(...composeNotice(settings, messages.fileNotSent(name, describe(error))));
    }
  }
  return { contents, requested };
}

/** Keeps a copy until it is sent, since the next turn may change the file. It throws why a file cannot be sent. */
async function spoolWorkspaceFile(settings: ChannelSettings, path: string): Promise<FileContent> {
  const file = await readSendable(settings, path);
  // With no room for a copy, the file can still be sent for as long as it stays the same.
  const copy = await saveCopy(settings.spool, file.content).catch(() => undefined);
  return { type: "file", path: file.path, sha256: digest(file.content), copy };
}

export async function spoolFile(
  settings: ChannelSettings,
  { name, content }: GivenFile,
): Promise<FileContent> {
  checkSendable(settings, content, content.length);
  return {
    type: "file",
    path: basename(name),
    sha256: digest(content),
    copy: await saveCopy(settings.spool, content),
  };
}

export async function sendFile(
  settings: ChannelSettings,
  to: Address,
  file: Exclude<OutboxContent, { type: "message" }>,
  key: string,
  signal: AbortSignal,
): Promise<undefined> {
  const { adapter, messages, clean, language } = settings;
  if (!adapter.files) throw refusal(messages.filesUnsupported);
  const name = clean(file.type === "file" ? basename(file.path) : file.name);
  const content = file.type === "file" ? await readAsSpooled(settings, file) : Buffer.from(file.text);
  await adapter.files.send(
    to,
    {
      name,
      content,
      image: imageTypeOf(content) !== undefined,
      key,
      language,
      ...(file.silent && { silent: true }),
    },
    signal,
  );
}

export async function discardCopy(spool: string, content: OutboxContent): Promise<void> {
  if (content.type === "file" && content.copy) await rm(join(spool, content.copy), { force: true });
}

/** Clears the copies that a crash left behind. */
export async function clearOldCopies(spool: string): Promise<void> {
  for (const name of await readdir(spool).catch(() => [])) {
    const stats = await stat(join(spool, name)).catch(() => undefined);
    if (stats?.isFile() && Date.now() - stats.mtimeMs > LIMITS.spooledFileLifetimeMs)
      await rm(join(spool, name), { force: true });
  }
}

/** The copy may be on another machine, and an entry from an earlier release has neither copy nor digest. */
async function readAsSpooled(
  settings: ChannelSettings,
  { path, copy, sha256 }: FileContent,
): Promise<Buffer> {
  const copied = copy && (await readFile(join(settings.spool, copy)).catch(() => undefined));
  if (copied && digest(copied) === sha256) return copied;
  const { content } = await readSendable(settings, path);
  if (sha256 !== undefined && digest(content) !== sha256) throw refusal(settings.messages.fileChanged);
  return content;
}

export async function readSendable(settings: ChannelSettings, path: string): Promise<WorkspaceFile> {
  const { adapter, messages } = settings;
  if (!adapter.files) throw refusal(messages.filesUnsupported);
  const file = await readWorkspaceFile(settings, path, adapter.files.maxUploadBytes);
  if (!file) throw refusal(messages.fileOutsideWorkspace);
  checkSendable(settings, file.content, file.size);
  return file;
}

function checkSendable(
  { adapter, messages, redact }: ChannelSettings,
  content: Uint8Array,
  size: number,
): void {
  if (!adapter.files) throw refusal(messages.filesUnsupported);
  if (size > adapter.files.maxUploadBytes) throw refusal(messages.fileTooLarge(adapter.files.maxUploadBytes));
  const text = new TextDecoder().decode(content);
  if (redact(text) !== text) throw refusal(messages.fileHoldsSecret);
}

async function saveCopy(spool: string, content: Uint8Array): Promise<string> {
  const name = newId();
  await mkdir(spool, { recursive: true, mode: 0o700 });
  await demandRoom(spool, content.length);
  try {
    await writeFile(join(spool, name), content, { flag: "wx", mode: 0o600, flush: true });
  } catch (error) {
    await rm(join(spool, name), { force: true });
    throw error;
  }
  return name;
}
