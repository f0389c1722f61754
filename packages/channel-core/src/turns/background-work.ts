import type { ChannelSettings } from "../settings/settings.ts";
import type { Conversation } from "../store/records.ts";

const CONVERSATIONS_PER_PEER = 1000;

/** The conversations that may have left something running between turns. They outlast their lanes in memory. */
export class BackgroundWork {
  readonly #settings: ChannelSettings;
  /** For each peer, the agent's key by conversation id, least recently used first. */
  readonly #byPeer = new Map<string, Map<string, string>>();

  constructor(settings: ChannelSettings) {
    this.#settings = settings;
  }

  /** Call it as a turn starts. */
  track(peerId: string, { id, agentKey }: Conversation): void {
    if (!this.#settings.agents.get(agentKey)?.provider.release) return;
    const tracked = this.#byPeer.get(peerId) ?? new Map<string, string>();
    tracked.delete(id);
    this.#byPeer.set(peerId, tracked.set(id, agentKey));
    const [oldest = id] = tracked.keys();
    if (tracked.size > CONVERSATIONS_PER_PEER) tracked.delete(oldest);
  }

  end(conversationId: string, agentKey: string): void {
    const { agents, report } = this.#settings;
    (async () => agents.get(agentKey)?.provider.release?.(conversationId))().catch((error: unknown) =>
      report(`The agent ${agentKey} could not end its background work`, error, "warn"),
    );
  }

  /** Each conversation is ended once: by a second call it may belong to the channel's next leader. */
  endForPeer(peerId: string): void {
    for (const [id, agentKey] of this.#byPeer.get(peerId) ?? []) this.end(id, agentKey);
    this.#byPeer.delete(peerId);
  }

  endAll(): void {
    for (const peerId of this.#byPeer.keys()) this.endForPeer(peerId);
  }
}
