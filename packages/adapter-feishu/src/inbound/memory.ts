import type { AdapterHost, AdapterState, Envelope } from "@coffer/channel-core";

const DAY_MS = 86_400_000;
/** How long after its last use a thread is still asked for by name when catching up. */
const THREAD_KEPT_MS = 180 * DAY_MS;
const MAX_IN_MEMORY = 10_000;
const ORGANISATION = "organisation";

/** What events say and a chat's history does not: the app's own organisation, and which old threads are in use. */
export class Memory {
  readonly #state: AdapterState;
  /** Feishu lists a thread by an id of its own, where an envelope names its first message. */
  readonly #threadIds = new WeakMap<Envelope, string>();
  readonly #savedAt = new Map<string, number>();
  #organisation: string | undefined;

  constructor(state: AdapterState) {
    this.#state = state;
  }

  async organisation(): Promise<string | undefined> {
    this.#organisation ??= (await this.#state.get(ORGANISATION)) as string | undefined;
    return this.#organisation;
  }

  async noteOrganisation(tenantKey: string): Promise<void> {
    if (tenantKey === (await this.organisation())) return;
    await this.#state.set(ORGANISATION, tenantKey);
    this.#organisation = tenantKey;
  }

  noteThread(envelope: Envelope, threadId: string): void {
    this.#threadIds.set(envelope, threadId);
  }

  async threads(chatId: string): Promise<string[]> {
    const prefix = threadKey(chatId, "");
    return (await this.#state.entries(prefix)).map(([key]) => key.slice(prefix.length));
  }

  /** The same host, except that the thread of each message that it takes is saved. */
  watch(host: AdapterHost): AdapterHost {
    const receive: AdapterHost["receive"] = async (envelope) => {
      const receipt = await host.receive(envelope);
      const threadId = this.#threadIds.get(envelope);
      if (threadId && receipt === "taken") await this.#saveThread(threadKey(envelope.chatId, threadId));
      return receipt;
    };
    return { ...host, receive };
  }

  async #saveThread(key: string): Promise<void> {
    if (Date.now() - (this.#savedAt.get(key) ?? 0) < DAY_MS) return;
    await this.#state.set(key, true, { ttlMs: THREAD_KEPT_MS });
    if (this.#savedAt.size >= MAX_IN_MEMORY) this.#savedAt.clear();
    this.#savedAt.set(key, Date.now());
  }
}

function threadKey(chatId: string, threadId: string): string {
  return `thread:${chatId}:${threadId}`;
}
