import type { ChannelSettings } from "../settings/settings.ts";
import type { Conversation } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import { attempt } from "../support/waiting.ts";

const CONVERSATIONS_PER_PEER = 1000;
const COMMAND_CHARACTERS = 100;

type Tracked = Pick<Conversation, "id" | "number" | "agentKey">;

/** The conversations that may have left something running between turns. They outlast their lanes in memory. */
export class BackgroundWork {
  readonly #settings: ChannelSettings;
  /** For each peer, its conversations by id, least recently used first. */
  readonly #byPeer = new Map<string, Map<string, Tracked>>();

  constructor(settings: ChannelSettings) {
    this.#settings = settings;
  }

  /** Call it as a turn starts, or is prepared for. */
  track(peerId: string, { id, number, agentKey }: Tracked): void {
    if (!this.#settings.agents.get(agentKey)?.provider.release) return;
    const tracked = this.#byPeer.get(peerId) ?? new Map<string, Tracked>();
    tracked.delete(id);
    this.#byPeer.set(peerId, tracked.set(id, { id, number, agentKey }));
    const [oldest = id] = tracked.keys();
    if (tracked.size > CONVERSATIONS_PER_PEER) tracked.delete(oldest);
  }

  commandsOf({ id, agentKey }: Tracked): string[] {
    const { agents, clean } = this.#settings;
    const commands = agents.get(agentKey)?.provider.background?.(id) ?? [];
    return commands.map((command) => excerpt(clean(command), COMMAND_CHARACTERS));
  }

  /** The peer's conversations, in any thread, that have commands running. */
  busy(peerId: string): Tracked[] {
    return [...(this.#byPeer.get(peerId)?.values() ?? [])].filter((one) => this.commandsOf(one).length > 0);
  }

  /** The chat has moved on from it. Whatever it has running goes on. */
  leave({ id, agentKey }: Tracked): void {
    const { agents, report } = this.#settings;
    attempt(() => agents.get(agentKey)?.provider.leave?.(id)).catch((error: unknown) =>
      report(`The agent ${agentKey} could not let go of a conversation`, error, "warn"),
    );
  }

  end({ id, agentKey }: Tracked): void {
    const { agents, report } = this.#settings;
    attempt(() => agents.get(agentKey)?.provider.release?.(id)).catch((error: unknown) =>
      report(`The agent ${agentKey} could not end its background work`, error, "warn"),
    );
  }

  /** Each conversation is ended once: by a second call it may belong to the channel's next leader. */
  endForPeer(peerId: string): void {
    for (const conversation of this.#byPeer.get(peerId)?.values() ?? []) this.end(conversation);
    this.#byPeer.delete(peerId);
  }

  endAll(): void {
    for (const peerId of this.#byPeer.keys()) this.endForPeer(peerId);
  }
}
