import { Draft } from "../commit/draft.ts";
import { splitLaneId } from "../store/lane-id.ts";
import { actorOf, personBusy } from "../store/people.ts";
import type { Turn } from "../store/records.ts";
import { MINUTE_MS } from "../support/durations.ts";
import { Serial } from "../support/serial.ts";
import { BackgroundWork } from "./background-work.ts";
import { Lane, type LaneGroup, type TurnGate } from "./lane.ts";
import type { LaneParts } from "./lane-draft.ts";
import { endCutOffTurn, endOrphanedTurn } from "./turn-records.ts";
import type { Interruption, TurnRun } from "./turn-run.ts";

const IDLE_MS = 10 * MINUTE_MS;
/** After a start, agents get ready for this many of the chats that had a turn this recently. */
const RECENT = { lanes: 4, withinMs: 30 * MINUTE_MS, amongTurns: 50 };

/** The lanes of one channel that are in memory. */
export class Lanes {
  readonly #group: LaneGroup;
  readonly #lanes = new Map<string, Lane>();
  readonly #sides = new Map<string, Set<Lane>>();

  constructor(parts: LaneParts, turnGate: () => TurnGate) {
    this.#group = {
      ...parts,
      locks: new Serial(),
      background: new BackgroundWork(parts.settings),
      turnGate,
      find: (laneId) => this.find(laneId),
      sidesOf: (peerId) => this.sidesOf(peerId),
    };
  }

  /** Undefined for a peer that is not paired. */
  find(laneId: string): Lane | undefined {
    const known = this.#lanes.get(laneId);
    const key = known?.key ?? splitLaneId(laneId);
    const peer = this.#group.roster.peer(key.peerId);
    if (!peer || known) return peer && known;
    const lane = new Lane(this.#group, peer, key);
    this.#lanes.set(laneId, lane);
    if (key.side !== undefined)
      this.#sides.set(peer.id, (this.#sides.get(peer.id) ?? new Set<Lane>()).add(lane));
    return lane;
  }

  /** A peer's side lanes that are in memory. */
  sidesOf(peerId: string): Lane[] {
    return [...(this.#sides.get(peerId) ?? [])];
  }

  /** Takes up what the last leader left: queued turns run, and running ones are reported, never run again. */
  async recover(openTurns: readonly Turn[]): Promise<void> {
    const orphans = new Draft(this.#group.settings);
    const byLane = new Map<Lane, Turn[]>();
    for (const turn of openTurns) {
      const lane = this.find(turn.laneId);
      if (!lane) endOrphanedTurn(orphans, turn);
      else if (byLane.has(lane)) byLane.get(lane)?.push(turn);
      else byLane.set(lane, [turn]);
    }
    const recoveries = [...byLane].map(([lane, turns]) => recoverLane(lane, turns));
    await Promise.all([this.#group.committer.commit(orphans), ...recoveries]);
  }

  /** Lets agents get ready for the chats that were active just before, one at a time. */
  async expectRecent(): Promise<void> {
    const { agents, store, name: channel } = this.#group.settings;
    if (!agents.all().some(({ provider }) => provider.prepare)) return;
    const turns = await store.turns({ channel, limit: RECENT.amongTurns });
    const recent = turns.filter(
      ({ laneId, createdAt, endedAt }) =>
        splitLaneId(laneId).side === undefined && Date.now() - (endedAt ?? createdAt) < RECENT.withinMs,
    );
    const laneIds = [...new Set(recent.map(({ laneId }) => laneId))];
    for (const laneId of laneIds.slice(0, RECENT.lanes)) await this.find(laneId)?.expectTurn();
  }

  /** Starts the turns that were held back while none could start. */
  wake(): void {
    for (const lane of this.#lanes.values()) if (!lane.isIdle) lane.later();
  }

  revoke(peerIds: ReadonlySet<string>): void {
    for (const lane of this.#lanes.values()) {
      if (!peerIds.has(lane.peer.id)) continue;
      void lane.run?.interrupt("unpaired");
      lane.close();
      lane.later((draft) => {
        draft.dropQueue();
        draft.unprompted = [];
      });
    }
    for (const peerId of peerIds) this.#group.background.endForPeer(peerId);
  }

  /**
   * Runs `erase` while none of a person's lanes can change, and drops them from memory.
   * It fails with `PERSON_BUSY` if one of them has work.
   */
  async erase<Result>(personKey: string, erase: () => Promise<Result>): Promise<Result> {
    const theirs = (): Lane[] => [...this.#lanes.values()].filter(({ peer }) => actorOf(peer) === personKey);
    // Someone who has just been unpaired has turns that are winding down.
    const windDown = (lane: Lane) =>
      this.#group.roster.peer(lane.peer.id) ? undefined : lane.run?.interrupt("unpaired");
    await Promise.all(theirs().map((lane) => lane.arrivals.join(async () => windDown(lane))));
    return this.#group.locks.run(personKey, async () => {
      if (theirs().some((lane) => lane.hasWork)) throw personBusy();
      try {
        return await erase();
      } finally {
        for (const lane of theirs()) {
          lane.isErased = true;
          this.#drop(lane);
        }
      }
    });
  }

  /** Resolves once every running turn has ended. Call it when no more can start. */
  async interruptAll(why: Interruption): Promise<void> {
    const interrupt = (): Promise<unknown> =>
      Promise.all([...this.#lanes.values()].map(({ run }) => run?.interrupt(why)));
    // A turn whose first commit is on its way starts once that returns, and is caught by the second pass.
    await Promise.all([interrupt(), this.#group.locks.settled().then(interrupt)]);
  }

  get runs(): TurnRun[] {
    return [...this.#lanes.values()].flatMap(({ run }) => run ?? []);
  }

  /** Resolves once every running turn has ended by itself. Call it when no more can start. */
  async finishAll(): Promise<void> {
    await this.#group.locks.settled();
    await Promise.all(this.runs.map((run) => run.finished));
  }

  forgetIdle(): void {
    for (const lane of this.#lanes.values())
      if (lane.isIdle && Date.now() - lane.lastUsedAt > IDLE_MS) this.#drop(lane);
  }

  close(): void {
    for (const lane of this.#lanes.values()) lane.close();
    this.#group.background.endAll();
  }

  #drop(lane: Lane): void {
    this.#lanes.delete(lane.id);
    this.#sides.get(lane.key.peerId)?.delete(lane);
  }
}

async function recoverLane(lane: Lane, turns: readonly Turn[]): Promise<void> {
  const active = await lane.activeConversation();
  const ids = new Set(turns.map((turn) => turn.conversationId).filter((id) => id !== active?.id));
  const conversations = await Promise.all([...ids].map((id) => lane.readConversation(id)));
  await lane.transact((draft) => {
    for (const conversation of conversations) draft.include(conversation);
    draft.queue = turns
      .filter((turn) => turn.state === "queued")
      .sort((a, b) => (b.putFirstAt ?? 0) - (a.putFirstAt ?? 0));
    for (const turn of turns) if (turn.state === "running") endCutOffTurn(draft, turn);
    draft.gatherMs = draft.queue.at(-1)?.parts.at(-1)?.more?.waitMs ?? 0;
  });
}
