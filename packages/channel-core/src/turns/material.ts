import { type Attachment, readBounded } from "@coffer/agent-registry";
import type { AttachmentRef, MessageContent, Quote } from "../adapter/envelope.ts";
import { failureOf, refusal } from "../adapter/platform-error.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Turn } from "../store/records.ts";
import { cleanDeep, excerpt } from "../support/clean.ts";
import { backoff, retry } from "../support/waiting.ts";
import { saveAttachment } from "./attachment-folder.ts";

const TRIES = 4;
const LONGEST_PAUSE_MS = 30_000;

/** Whether any of a turn's prompt is still on the platform. */
export function hasMaterial({ parts }: Pick<Turn, "parts">): boolean {
  const isPartial = (quote: Quote): unknown => quote.ref !== undefined || quote.attachments?.length;
  return parts.some((part) => part.attachments?.length || part.quotes?.some(isPartial));
}

/** A turn's prompt with its quoted messages fetched and its files saved. What cannot be had gets a notice. */
export async function fetchMaterial(
  settings: ChannelSettings,
  turn: Turn,
  signal: AbortSignal,
  notify: (text: string) => void,
): Promise<Pick<Turn, "parts" | "attachments">> {
  const { adapter, messages, clean, describe } = settings;

  async function orNotice<Result>(name: string, fetch: () => Promise<Result>): Promise<Result[]> {
    try {
      return [await retry(fetch, pauseAfter, signal)];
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
      saveAttachment(settings, turn.id, index + 1, file.name, await downloadOnce(settings, file, signal));
    attachments.push(...(await orNotice(file.name ?? "📎", save)));
  }
  return { parts, attachments };
}

/** A file from the platform, with a few tries. */
export function download(
  settings: ChannelSettings,
  file: AttachmentRef,
  signal: AbortSignal,
): Promise<Buffer> {
  return retry(() => downloadOnce(settings, file, signal), pauseAfter, signal);
}

async function downloadOnce(
  { adapter, messages }: ChannelSettings,
  file: AttachmentRef,
  signal: AbortSignal,
): Promise<Buffer> {
  if (!adapter.files) throw refusal(messages.filesUnsupported);
  const limit = Math.min(adapter.files.maxDownloadBytes, LIMITS.attachmentBytes);
  const content =
    (file.bytes ?? 0) > limit ? undefined : await readBounded(adapter.files.download(file, signal), limit);
  if (!content) throw refusal(messages.fileTooLarge(limit));
  return content;
}

function pauseAfter(error: unknown, failures: number): number | undefined {
  const failure = failureOf(error);
  if (failures === TRIES) return undefined;
  if (failure.kind === "retry") return backoff(failures, LONGEST_PAUSE_MS);
  return failure.kind === "wait" && failure.ms <= LONGEST_PAUSE_MS ? failure.ms : undefined;
}
