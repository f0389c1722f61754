import type { AdapterHost, AdapterState, Envelope } from "@coffer/channel-core";

const DAY_MS = 86_400_000;
/** How long after its last use a thread is still asked for by name when catching up. */
const KEPT_MS = 180 * DAY_MS;
const MAX_IN_MEMORY = 10_000;

type Known = { readonly savedAt: number; readonly quoted: boolean };

/**
 * The threads in which Coffer has taken a message. A conversation's history shows no replies, so these must be
 * known by name. It also notes whether the agent has been given the message that a thread hangs from.
 */
export class Threads {
  readonly #known = new Map<string, Known>();

  /** The same host, except that it remembers the thread of each message that it takes. */
  watch(host: AdapterHost): AdapterHost {
    return {
      ...host,
      receive: async (envelope) => {
        const receipt = await host.receive(envelope);
        if (receipt === "taken" && envelope.threadId)
          await this.#remember(host.state, envelope, envelope.threadId);
        return receipt;
      },
    };
  }

  async list(state: AdapterState, chatId: string): Promise<string[]> {
    const prefix = keyOf(chatId, "");
    return (await state.entries(prefix)).map(([key]) => key.slice(prefix.length));
  }

  async wasQuoted(state: AdapterState, chatId: string, threadId: string): Promise<boolean> {
    return (await this.#find(state, keyOf(chatId, threadId)))?.quoted ?? false;
  }

  async #find(state: AdapterState, key: string): Promise<Known | undefined> {
    return this.#known.get(key) ?? ((await state.get(key)) as Known | undefined);
  }

  async #remember(state: AdapterState, { chatId, quotes }: Envelope, threadId: string): Promise<void> {
    const key = keyOf(chatId, threadId);
    let known = await this.#find(state, key);
    const quoted = known?.quoted === true || quotes?.some(({ kind }) => kind === "reply") === true;
    if (!known || known.quoted !== quoted || Date.now() - known.savedAt > DAY_MS) {
      known = { savedAt: Date.now(), quoted };
      await state.set(key, known, { ttlMs: KEPT_MS });
    }
    if (this.#known.size >= MAX_IN_MEMORY) this.#known.clear();
    this.#known.set(key, known);
  }
}

function keyOf(chatId: string, threadId: string): string {
  return `thread:${chatId}:${threadId}`;
}
