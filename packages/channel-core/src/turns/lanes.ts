import { Draft, routeOf, splitLaneId } from "../channel/draft.ts";
import type { HeldContext } from "../context.ts";
import type { Peer, Turn } from "../store/records.ts";
import { Lane } from "./lane.ts";
import { endCutOffTurn, endOrphanedTurn } from "./turn-records.ts";

const IDLE_MS = 10 * 60_000;

/** The lanes of one channel that are in memory. */
export class Lanes {
  readonly #context: HeldContext;
  readonly #lanes = new Map<string, Lane>();

  constructor(context: HeldContext) {
    this.#context = context;
  }

  /** Undefined for a peer that is not paired. */
  of(peerId: string, threadId: string | undefined): Lane | undefined {
    const peer = this.#context.roster.peer(peerId);
    return peer && (this.#lanes.get(routeOf(peer, threadId).laneId) ?? this.#open(peer, threadId));
  }

  /** Takes up what the last holder left: queued turns run, and running ones are reported, never run again. */
  async recover(openTurns: readonly Turn[]): Promise<void> {
    const orphans = new Draft(this.#context);
    const byLane = new Map<Lane, Turn[]>();
    for (const turn of openTurns) {
      const { peerId, threadId } = splitLaneId(turn.laneId);
      const lane = this.of(peerId, threadId);
      if (lane) byLane.set(lane, [...(byLane.get(lane) ?? []), turn]);
      else endOrphanedTurn(orphans, turn);
    }
    const recoveries = [...byLane].map(([lane, turns]) =>
      lane.transact(async (draft) => {
        for (const turn of turns) {
          await draft.fetchConversation(turn.conversationId);
          if (turn.state === "running") endCutOffTurn(draft, turn);
          else draft.queue = [...draft.queue, turn];
        }
        draft.gatherMs = draft.queue.at(-1)?.parts.at(-1)?.more?.waitMs ?? 0;
      }),
    );
    await Promise.all([this.#context.journal.commit(orphans), ...recoveries]);
  }

  /** Starts the turns that were held back while none could start. */
  wake(): void {
    for (const lane of this.#lanes.values()) if (!lane.isIdle) lane.later();
  }

  revoke(peerIds: ReadonlySet<string>): void {
    for (const lane of this.#lanes.values()) {
      if (!peerIds.has(lane.peerId)) continue;
      lane.run?.interrupt("unpaired");
      lane.close();
      lane.later((draft) => void draft.dropQueue());
    }
    for (const peerId of peerIds) this.#context.background.endForPeer(peerId);
  }

  /** Resolves once every running turn has ended. Call it when no more can start. */
  async interruptAll(): Promise<void> {
    const interrupt = (): Promise<unknown> =>
      Promise.all([...this.#lanes.values()].map(({ run }) => run?.interrupt("restart")));
    // A turn that was being claimed starts once its commit returns, and is caught by the second pass.
    await Promise.all([interrupt(), this.#context.decisions.settled().then(interrupt)]);
  }

  forgetIdle(): void {
    for (const [id, lane] of this.#lanes) {
      if (lane.isIdle && Date.now() - lane.lastUsedAt > IDLE_MS) this.#lanes.delete(id);
    }
  }

  close(): void {
    for (const lane of this.#lanes.values()) lane.close();
    this.#context.background.endAll();
  }

  #open(peer: Peer, threadId: string | undefined): Lane {
    const lane = new Lane(this.#context, peer, threadId, () => this.of(peer.id, threadId));
    this.#lanes.set(lane.id, lane);
    return lane;
  }
}
