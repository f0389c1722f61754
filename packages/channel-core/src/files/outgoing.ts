import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import type { OutgoingFile } from "../adapter/capabilities.ts";
import { refusal } from "../adapter/platform-error.ts";
import type { ChannelContext } from "../context.ts";
import { composeNotice, composeReply } from "../delivery/compose.ts";
import { LIMITS } from "../limits.ts";
import type { OutboxContent } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import { imageTypeOf } from "./image-type.ts";
import { insideWorkspace } from "./workspace-path.ts";

const SEND_FILE = /^[ \t]{0,3}`?\[\[send:([^\n]{1,1000})\]\]`?[ \t\r]*$/gim;

export const SEND_FILE_INSTRUCTION =
  "To send the user a file from the workspace, put [[send: path/to/file]] on a line of its own in your reply.";

/** An agent's words, followed by the files that they ask to have sent. */
export async function composeAgentReply(context: ChannelContext, markdown: string): Promise<OutboxContent[]> {
  const paths = new Set<string>();
  const words = markdown.replace(SEND_FILE, (_line, path: string) => {
    paths.add(path.trim());
    return "";
  });
  const contents = composeReply(context, words);
  for (const [index, path] of [...paths].slice(0, LIMITS.filesPerReply + 1).entries()) {
    try {
      if (index === LIMITS.filesPerReply) throw refusal(context.messages.tooManyFiles(LIMITS.filesPerReply));
      contents.push({ type: "file", path: await sendablePath(context, path) });
    } catch (error) {
      contents.push(
        ...composeNotice(context, context.messages.fileNotSent(excerpt(path, 200), context.describe(error))),
      );
    }
  }
  return contents;
}

/** Checks the path again, since the agent may have gone on working while the file waited in the outbox. */
export async function readOutgoingFile(context: ChannelContext, path: string): Promise<OutgoingFile> {
  const content = await sendablePath(context, path)
    .then((real) => readFile(real))
    .catch((error: unknown) => Promise.reject(refusal(context.describe(error))));
  const text = content.toString();
  if (context.redact(text) !== text) throw refusal(context.messages.fileHoldsSecret);
  return { name: basename(path), content, image: imageTypeOf(content) !== undefined };
}

async function sendablePath({ adapter, messages, workspace }: ChannelContext, path: string): Promise<string> {
  if (!adapter.files) throw refusal(messages.filesUnsupported);
  const real = await insideWorkspace(workspace, path);
  const stats = real === undefined ? undefined : await stat(real);
  if (real === undefined || !stats?.isFile()) throw refusal(messages.fileOutsideWorkspace);
  if (stats.size > adapter.files.maxUploadBytes)
    throw refusal(messages.fileTooLarge(adapter.files.maxUploadBytes));
  return real;
}
