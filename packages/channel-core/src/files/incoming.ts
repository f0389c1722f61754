import type { Attachment } from "@coffer/agent-registry";
import type { AttachmentRef, MessageContent, Quote } from "../adapter/envelope.ts";
import { failureOf, refusal } from "../adapter/platform-error.ts";
import type { ChannelContext } from "../context.ts";
import { LIMITS } from "../limits.ts";
import type { Turn } from "../store/records.ts";
import { cleanDeep, excerpt } from "../support/clean.ts";
import { backoff, pause } from "../support/waiting.ts";
import { saveAttachment } from "./attachment-folder.ts";

const TRIES = 4;
const LONGEST_PAUSE_MS = 30_000;

/** Whether any of a turn's prompt is still on the platform. */
export function hasMaterial({ parts }: Turn): boolean {
  return parts.some((part) => part.attachments?.length || part.quotes?.length);
}

/** The turn with its quoted messages fetched and its files saved. What cannot be had gets a notice. */
export async function fetchMaterial(
  context: ChannelContext,
  turn: Turn,
  signal: AbortSignal,
  notify: (text: string) => void,
): Promise<Turn> {
  const { adapter, messages, clean, describe } = context;

  async function orNotice<Result>(name: string, fetch: () => Promise<Result>): Promise<Result[]> {
    try {
      return [await persistently(fetch, signal)];
    } catch (error) {
      signal.throwIfAborted();
      notify(messages.fileNotReceived(excerpt(name, 100), describe(error)));
      return [];
    }
  }

  async function resolveQuote(quote: Quote): Promise<Quote[]> {
    const { ref, kind } = quote;
    const { quotes } = adapter;
    if (ref === undefined || !quotes) return [quote];
    return orNotice(messages.quotedMessage, async () => ({
      kind,
      ...cleanDeep(await quotes.fetch(ref, signal), clean),
    }));
  }

  const parts: MessageContent[] = [];
  for (const part of turn.parts) {
    parts.push(
      part.quotes ? { ...part, quotes: (await Promise.all(part.quotes.map(resolveQuote))).flat() } : part,
    );
  }
  const files = parts.flatMap((part) =>
    [...(part.quotes ?? []), part].flatMap((source) => source.attachments ?? []),
  );
  const attachments: Attachment[] = [];
  for (const [index, file] of files.entries()) {
    const save = async (): Promise<Attachment> =>
      saveAttachment(context.workspace, turn.id, index + 1, file.name, await download(context, file, signal));
    attachments.push(...(await orNotice(file.name ?? "📎", save)));
  }
  return { ...turn, parts, attachments };
}

async function download(
  { adapter, messages }: ChannelContext,
  file: AttachmentRef,
  signal: AbortSignal,
): Promise<Buffer> {
  if (!adapter.files) throw refusal(messages.filesUnsupported);
  const limit = Math.min(adapter.files.maxDownloadBytes, LIMITS.attachmentBytes);
  const checkSize = (bytes: number): void => {
    if (bytes > limit) throw refusal(messages.fileTooLarge(limit));
  };
  checkSize(file.bytes ?? 0);
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of adapter.files.download(file, signal)) {
    bytes += chunk.length;
    checkSize(bytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function persistently<Result>(fetch: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      signal.throwIfAborted();
      return await fetch();
    } catch (error) {
      const failure = failureOf(error);
      const pauseMs = failure.kind === "wait" ? failure.ms : backoff(tries, LONGEST_PAUSE_MS);
      const isTransient = failure.kind === "retry" || failure.kind === "wait";
      if (!isTransient || tries === TRIES || pauseMs > LONGEST_PAUSE_MS) throw error;
      await pause(pauseMs, signal);
    }
  }
}
