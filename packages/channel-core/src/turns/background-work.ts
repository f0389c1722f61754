import type { ChannelContext } from "../context.ts";
import type { Conversation } from "../store/records.ts";

const CONVERSATIONS_PER_PEER = 1000;

/** The conversations that may have left something running between turns. They outlast their lanes in memory. */
export class BackgroundWork {
  readonly #context: ChannelContext;
  /** For each peer, the agent's key by conversation id, least recently used first. */
  readonly #byPeer = new Map<string, Map<string, string>>();

  constructor(context: ChannelContext) {
    this.#context = context;
  }

  /** Call it as a turn starts. */
  track(peerId: string, { id, agentKey }: Conversation): void {
    if (!this.#context.agents.get(agentKey)?.provider.release) return;
    const tracked = this.#byPeer.get(peerId) ?? new Map<string, string>();
    tracked.delete(id);
    this.#byPeer.set(peerId, tracked.set(id, agentKey));
    const [oldest = id] = tracked.keys();
    if (tracked.size > CONVERSATIONS_PER_PEER) tracked.delete(oldest);
  }

  end(conversationId: string, agentKey: string): void {
    const { agents, logger, describe, name: channel } = this.#context;
    (async () => agents.get(agentKey)?.provider.release?.(conversationId))().catch((error: unknown) => {
      const fields = { channel, agent: agentKey, cause: describe(error) };
      logger.warn(fields, "An agent could not end its background work");
    });
  }

  /** Each conversation is ended once: by a second call it may belong to the channel's next holder. */
  endForPeer(peerId: string): void {
    for (const [id, agentKey] of this.#byPeer.get(peerId) ?? []) this.end(id, agentKey);
    this.#byPeer.delete(peerId);
  }

  endAll(): void {
    for (const peerId of this.#byPeer.keys()) this.endForPeer(peerId);
  }
}
