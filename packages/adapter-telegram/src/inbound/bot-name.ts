import { errorMessage, type Logger } from "@coffer/channel-core";
import type { BotClient } from "../api/bot-client.ts";
import { type Me, namesIn } from "./content.ts";
import type { Update } from "./update-schema.ts";

const RECHECK_MS = 60_000;
const NAMES_REMEMBERED = 1000;
/** The batch waits for the answer. */
const LOOKUP_DEADLINE_MS = 5000;

/** Telegram does not tell a bot that it was renamed. A message that calls on an unfamiliar name is the only sign. */
export class BotName {
  readonly #client: BotClient;
  /** When each name was last found to be someone else's. */
  readonly #others = new Map<string, number>();

  constructor(client: BotClient) {
    this.#client = client;
  }

  /** The bot's account, asked for again if one of these updates may know it by a new name. */
  async current(updates: readonly Update[], logger: Logger, signal: AbortSignal): Promise<Me> {
    const me = await this.#client.me(signal);
    const now = performance.now();
    const unfamiliar = updates
      .map(({ message }) => (message ? namesIn(message) : []))
      .filter((names) => !names.includes(me.username.toLowerCase()))
      .flat()
      .filter((name) => now - (this.#others.get(name) ?? -RECHECK_MS) >= RECHECK_MS);
    if (unfamiliar.length === 0) return me;
    try {
      const fresh = await this.#client.refreshMe(signal, LOOKUP_DEADLINE_MS);
      if (this.#others.size > NAMES_REMEMBERED) this.#others.clear();
      for (const name of unfamiliar) this.#others.set(name, now);
      return fresh;
    } catch (error) {
      // Anyone in a group can cause this call, so its failure must not hold up the channel.
      logger.debug({ error: errorMessage(error) }, "The bot's name could not be checked.");
      return me;
    }
  }
}
