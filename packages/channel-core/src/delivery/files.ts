import { basename } from "node:path";
import { readWorkspaceFile, type WorkspaceFile } from "@coffer/agent-registry";
import type { Address } from "../adapter/envelope.ts";
import { refusal } from "../adapter/platform-error.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { OutboxContent } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import { imageTypeOf } from "../support/image-type.ts";
import { composeNotice, composeReply } from "./compose.ts";

const SEND_FILE = /^[ \t]{0,3}`?\[\[send:([^\n]{1,1000})\]\]`?[ \t\r]*$/gim;

/** An agent's words, followed by the files that they ask to have sent. */
export async function composeAgentReply(
  settings: ChannelSettings,
  markdown: string,
): Promise<OutboxContent[]> {
  const { adapter, messages, describe } = settings;
  const paths = new Set<string>();
  const words = markdown.replace(SEND_FILE, (_line, path: string) => {
    paths.add(path.trim());
    return "";
  });
  const contents = composeReply(adapter, words);
  for (const [index, path] of [...paths].slice(0, LIMITS.filesPerReply + 1).entries()) {
    try {
      if (index === LIMITS.filesPerReply) throw refusal(messages.tooManyFiles(LIMITS.filesPerReply));
      contents.push({ type: "file", path: (await readSendable(settings, path)).path });
    } catch (error) {
      contents.push(...composeNotice(settings, messages.fileNotSent(excerpt(path, 200), describe(error))));
    }
  }
  return contents;
}

export async function sendFile(
  settings: ChannelSettings,
  to: Address,
  file: Exclude<OutboxContent, { type: "message" }>,
  key: string,
  signal: AbortSignal,
): Promise<undefined> {
  const { adapter, messages } = settings;
  if (!adapter.files) throw refusal(messages.filesUnsupported);
  const name = file.type === "file" ? basename(file.path) : file.name;
  const content =
    file.type === "file" ? (await readSendable(settings, file.path)).content : Buffer.from(file.text);
  await adapter.files.send(to, { name, content, image: imageTypeOf(content) !== undefined, key }, signal);
}

async function readSendable(settings: ChannelSettings, path: string): Promise<WorkspaceFile> {
  const { adapter, messages, holdsSecret } = settings;
  if (!adapter.files) throw refusal(messages.filesUnsupported);
  const limit = adapter.files.maxUploadBytes;
  const file = await readWorkspaceFile(settings, path, limit);
  if (!file) throw refusal(messages.fileOutsideWorkspace);
  if (file.size > limit) throw refusal(messages.fileTooLarge(limit));
  if (holdsSecret(file.content.toString())) throw refusal(messages.fileHoldsSecret);
  return file;
}
