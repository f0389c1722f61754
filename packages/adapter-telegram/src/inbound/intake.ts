import { type AdapterHost, errorMessage, type Receipt } from "@coffer/channel-core";
import type { BotClient } from "../api/bot-client.ts";
import { completeAlbums } from "./albums.ts";
import { BotName } from "./bot-name.ts";
import { BURST_MS, MORE_FORWARDS } from "./parts.ts";
import { type Arrival, type Heard, readUpdate } from "./read-update.ts";
import { parseUpdate } from "./update-schema.ts";

/** Hands updates to the core, whether they came by a poll, a webhook or someone else's bot. */
export class Intake {
  /** The latest that was seen, for telling of a move that a send finds out about. */
  host: AdapterHost | undefined;
  readonly #client: BotClient;
  readonly #name: BotName;

  constructor(client: BotClient) {
    this.#client = client;
    this.#name = new BotName(client);
  }

  /**
   * Offers all the updates at once and in order, so that they can share a commit. Resolves, with whether
   * Coffer took any, only when all may be confirmed.
   */
  async take(batch: readonly unknown[], host: AdapterHost, signal: AbortSignal): Promise<boolean> {
    this.host = host;
    const updates = batch.flatMap((update) => unlessMalformed(update, host, () => parseUpdate(update)));
    const me = await this.#name.current(updates, host.logger, signal);
    const read = updates.flatMap((update) => unlessMalformed(update, host, () => readUpdate(update, me)));
    const arrivals = await completeAlbums(withCommentsMarked(read), host);
    const receipts: Promise<Receipt>[] = [];
    for (const arrival of arrivals) {
      if ("envelope" in arrival) {
        receipts.push(this.#offer(arrival, host, signal));
      } else {
        // What came before the move is gated under the old id, and what follows under the new.
        await settleAll(receipts);
        await host.chatMoved(arrival.from, arrival.to);
      }
    }
    return (await settleAll(receipts)).includes("taken");
  }

  async #offer({ envelope, queryId }: Heard, host: AdapterHost, signal: AbortSignal): Promise<Receipt> {
    const receipt = await host.receive(envelope);
    if (queryId && receipt === "taken") {
      // This only stops the button's spinner, so nothing waits for it.
      this.#client
        .call("answerCallbackQuery", { callback_query_id: queryId }, signal)
        .catch((error) => host.logger.debug({ error: errorMessage(error) }, "A tap could not be answered."));
    }
    return receipt;
  }
}

/** An app sends the comment on a forward ahead of it. When both are in one batch, the comment waits for it. */
function withCommentsMarked(batch: readonly Arrival[]): readonly Arrival[] {
  const marked = [...batch];
  const lastOfSender = new Map<string, number>();
  for (const [index, arrival] of batch.entries()) {
    if (!("envelope" in arrival)) continue;
    const { chatId, threadId, senderId, sentAt = Number.NaN, more } = arrival.envelope;
    const sender = `${chatId}:${threadId}:${senderId}`;
    const before = lastOfSender.get(sender) ?? -1;
    lastOfSender.set(sender, index);
    const comment = (batch[before] as Heard | undefined)?.envelope;
    if (more !== MORE_FORWARDS || !comment?.text || comment.more) continue;
    const isComment = sentAt - (comment.sentAt ?? 0) <= BURST_MS && !/^\s*[/／]/.test(comment.text);
    if (isComment) marked[before] = { envelope: { ...comment, more } };
  }
  return marked;
}

function unlessMalformed<Value>(update: unknown, host: AdapterHost, read: () => Value | undefined): Value[] {
  try {
    const value = read();
    return value === undefined ? [] : [value];
  } catch {
    // It may be a stranger's, so nothing of its content is logged.
    host.logger.warn(
      { updateId: Number(Object(update).update_id) },
      "A malformed Telegram update was skipped.",
    );
    return [];
  }
}

/** `Promise.all`, but nothing is left running when it rejects. */
async function settleAll<Value>(promises: readonly Promise<Value>[]): Promise<Value[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}
