import { setTimeout as sleep } from "node:timers/promises";
import { type AdapterHost, PlatformError } from "@coffer/channel-core";
import type { BotClient } from "../api/bot-client.ts";
import { isRefusal } from "../api/telegram-error.ts";
import type { Intake } from "./intake.ts";
import { UPDATE_KINDS } from "./update-schema.ts";

/** Ten seconds short of the deadline, past which a poll counts as stalled. */
const POLL_SECONDS = 20;
/** Keeps a server that holds no poll open, or ignores the offset, from being asked in a busy loop. */
const MIN_IDLE_POLL_MS = 100;

const FIRST_RIVAL_PAUSE_MS = 1000;
const MAX_RIVAL_PAUSE_MS = 30_000;
/** Telegram holds a repeated 409 back for three seconds. */
const RIVAL_SLACK_MS = 5000;
const RIVAL_MEMORY_MS = 120_000;

/** Long polling that confirms a batch, by asking for the next, only once the core has stored all of it. */
export class Poller {
  readonly #client: BotClient;
  readonly #intake: Intake;
  /** How the last attempt ended. After a failure, reaching Telegram is not yet proof that updates flow. */
  #trouble: "rival" | "other" | undefined;
  #rival = { pauseMs: 0, seenAt: 0 };

  constructor(client: BotClient, intake: Intake) {
    this.#client = client;
    this.#intake = intake;
  }

  async listen(host: AdapterHost, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const attempt = new AbortController();
    const end = (): void => attempt.abort();
    signal.addEventListener("abort", end);
    // Rivals take turns, so one good poll proves nothing. The rival is gone once it has missed its turn.
    const rivalGone =
      this.#trouble === "rival"
        ? setTimeout(() => this.#connected(host), this.#rival.pauseMs + RIVAL_SLACK_MS)
        : undefined;
    try {
      await this.#run(host, attempt.signal);
    } catch (error) {
      if (signal.aborted) return;
      this.#trouble = isRefusal(error, 409) ? "rival" : "other";
      throw this.#trouble === "rival" ? this.#yieldToRival() : error;
    } finally {
      clearTimeout(rivalGone);
      signal.removeEventListener("abort", end);
      end();
    }
  }

  async #run(host: AdapterHost, signal: AbortSignal): Promise<void> {
    const identified = this.#client.refreshMe(signal).then(() => {
      if (!this.#trouble) host.connected();
    });
    const first = this.#firstPoll(host, signal);
    // A wrong token or root fails both calls, and `getMe` is the one that tells which.
    first.catch(() => {});
    await identified;

    for (let updates = await first; !signal.aborted; ) {
      await this.#intake.take(updates, host, signal);
      if (this.#trouble === "other") this.#connected(host);
      updates = await this.#poll(offsetAfter(updates), POLL_SECONDS, signal);
    }
  }

  async #firstPoll(host: AdapterHost, signal: AbortSignal): Promise<unknown[]> {
    const seconds = this.#trouble === "other" ? 0 : POLL_SECONDS;
    try {
      return await this.#poll(undefined, seconds, signal);
    } catch (error) {
      if (!isRefusal(error, 409, /webhook is active/i)) throw error;
      await this.#client.call("deleteWebhook", {}, signal);
      host.logger.warn({}, "The bot had a webhook, which was removed so that Coffer can poll.");
      return this.#poll(undefined, seconds, signal);
    }
  }

  async #poll(offset: number | undefined, timeout: number, signal: AbortSignal): Promise<unknown[]> {
    const startedAt = performance.now();
    const request = { offset, timeout, allowed_updates: UPDATE_KINDS };
    const updates = await this.#client.call("getUpdates", request, signal);
    if (!Array.isArray(updates) || (updates.length > 0 && offsetAfter(updates) === undefined)) {
      const message =
        "The answer to a poll was not a list of updates. Check that the API root is a Bot API server.";
      throw new PlatformError({ kind: "retry" }, message);
    }
    const isIdle = updates.length === 0 || offsetAfter(updates) === offset;
    const earlyMs = startedAt + MIN_IDLE_POLL_MS - performance.now();
    if (isIdle && timeout > 0 && earlyMs > 0) await sleep(earlyMs, undefined, { signal });
    return updates;
  }

  #connected(host: AdapterHost): void {
    this.#trouble = undefined;
    host.connected();
  }

  #yieldToRival(): PlatformError {
    const remembered = Date.now() - this.#rival.seenAt < RIVAL_MEMORY_MS;
    const pauseMs = remembered ? Math.min(this.#rival.pauseMs * 2, MAX_RIVAL_PAUSE_MS) : FIRST_RIVAL_PAUSE_MS;
    this.#rival = { pauseMs, seenAt: Date.now() };
    return new PlatformError(
      { kind: "wait", ms: pauseMs },
      "Another program is polling with this bot token or has set a webhook for it (409 Conflict), and takes " +
        "some of the messages. Stop it, or get a new token from @BotFather with /revoke.",
    );
  }
}

/** Ids can start again lower, so it follows the last and not the highest, and an empty batch has none. */
function offsetAfter(updates: readonly unknown[]): number | undefined {
  const last = updates.findLast((update) => Number.isSafeInteger(Object(update).update_id));
  return last === undefined ? undefined : Object(last).update_id + 1;
}
