import { type AdapterHost, errorMessage, type Receipt } from "@coffer/channel-core";
import type { BotClient } from "../api/bot-client.ts";
import { Albums } from "./albums.ts";
import type { Me } from "./content.ts";
import { type Arrival, readUpdate } from "./read-update.ts";
import { parseUpdate } from "./update-schema.ts";

/** Hands updates to the core, whether they came by a poll, a webhook or someone else's bot. */
export class Intake {
  /** The latest that was seen, for telling of a move that a send finds out about. */
  host: AdapterHost | undefined;
  readonly #client: BotClient;
  readonly #albums = new Albums();

  constructor(client: BotClient) {
    this.#client = client;
  }

  /**
   * Offers all the updates at once and in order, so that they can share a commit. Resolves, with whether
   * Coffer took any, only when all may be confirmed.
   */
  async take(updates: readonly unknown[], me: Me, host: AdapterHost, signal: AbortSignal): Promise<boolean> {
    this.host = host;
    const arrivals = this.#albums.complete(updates.flatMap((update) => read(update, me, host) ?? []));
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

  async #offer(
    { envelope, queryId }: Extract<Arrival, { envelope: unknown }>,
    host: AdapterHost,
    signal: AbortSignal,
  ): Promise<Receipt> {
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

function read(update: unknown, me: Me, host: AdapterHost): Arrival | undefined {
  try {
    return readUpdate(parseUpdate(update), me);
  } catch {
    // It may be a stranger's, so nothing of its content is logged.
    host.logger.warn(
      { updateId: Number(Object(update).update_id) },
      "A malformed Telegram update was skipped.",
    );
    return undefined;
  }
}

/** `Promise.all`, but nothing is left running when it rejects. */
async function settleAll<Value>(promises: readonly Promise<Value>[]): Promise<Value[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}
