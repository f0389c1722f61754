import type { UnpromptedTurn } from "@coffer/agent-registry";
import { routeOf } from "../channel/draft.ts";
import { isLeaseLost } from "../channel/journal.ts";
import type { HeldContext } from "../context.ts";
import type { Peer, Turn } from "../store/records.ts";
import { LaneDraft, type LaneState } from "./lane-draft.ts";
import { newTurn } from "./new-turn.ts";
import { RecentHistory } from "./recent-history.ts";
import { startTurn } from "./turn-records.ts";
import { TurnRun } from "./turn-run.ts";

type Decision<Result> = (draft: LaneDraft) => Result | Promise<Result>;

/**
 * A peer, or one thread of it: one active conversation, one queue, one turn at a time.
 * Every change is a transaction: decide on a draft, commit it, and only then let memory follow.
 */
export class Lane {
  readonly id: string;
  readonly peerId: string;
  readonly threadId: string | undefined;
  readonly history = new RecentHistory();
  run: TurnRun | undefined;
  lastUsedAt = Date.now();
  readonly #context: HeldContext;
  readonly #successor: () => Lane | undefined;
  readonly #unprompted: { readonly conversationId: string; readonly source: UnpromptedTurn }[] = [];
  #peer: Peer;
  #state: LaneState | undefined;
  #gatherTimer: NodeJS.Timeout | undefined;

  /** `successor` finds this lane again for callers that outlast its time in memory. */
  constructor(
    context: HeldContext,
    peer: Peer,
    threadId: string | undefined,
    successor: () => Lane | undefined,
  ) {
    this.#context = context;
    this.#peer = peer;
    this.#successor = successor;
    this.id = routeOf(peer, threadId).laneId;
    this.peerId = peer.id;
    this.threadId = threadId;
  }

  get isIdle(): boolean {
    const hasWork = this.run || this.#state?.queue.length || this.#unprompted.length;
    return !hasWork && !this.#context.decisions.isBusy(this.peerId);
  }

  /** Commits a decision together with the start of the next turn, if one is then due. */
  transact<Result>(decide: Decision<Result>): Promise<Result> {
    const context = this.#context;
    this.lastUsedAt = Date.now();
    return context.decisions.run(this.peerId, async () => {
      this.#state ??= await this.#load();
      this.#peer = context.roster.peer(this.peerId) ?? this.#peer;
      const draft = new LaneDraft(context, this, this.#peer, this.#state);
      draft.afterCommit(() => {
        this.#state = draft.state;
        if (!draft.running) this.run = undefined;
      });
      const result = await decide(draft);
      if (!draft.running && !draft.revoked && context.mayStartTurns()) await this.#claimNext(draft);
      await context.journal.commit(draft);
      return result;
    });
  }

  /** A transaction that nobody waits for. With no decision, it only starts a turn that is due. */
  later(decide: Decision<void> = () => {}): void {
    (this.#successor() ?? this).transact(decide).catch((error: unknown) => {
      if (isLeaseLost(error)) return;
      const { logger, name: channel, describe } = this.#context;
      logger.error({ channel, lane: this.id, cause: describe(error) }, "A change could not be stored");
    });
  }

  /** The agent is already at work on such a turn, so it goes ahead of the queue. */
  takeUnprompted(conversationId: string, source: UnpromptedTurn): void {
    const lane = this.#successor();
    if (!lane) return;
    lane.#unprompted.push({ conversationId, source });
    lane.later();
  }

  /** Frees the lane from a turn whose end the store will not take. The next start reports it as cut off. */
  abandonRun(): void {
    this.run = undefined;
    if (this.#state) this.#state = { ...this.#state, running: undefined };
    this.later();
  }

  /** Forgets what would have started a turn later. */
  close(): void {
    clearTimeout(this.#gatherTimer);
    this.#unprompted.length = 0;
  }

  async #load(): Promise<LaneState> {
    const { journal, store } = this.#context;
    const stored = await journal.patiently(() => store.lane(this.id));
    return {
      activeId: stored?.conversation.id,
      conversationCount: stored?.lane.conversationCount ?? 0,
      conversations: stored ? [stored.conversation] : [],
      running: undefined,
      queue: [],
      gatherUntil: 0,
      refusesRest: false,
    };
  }

  async #claimNext(draft: LaneDraft): Promise<void> {
    const [unprompted] = this.#unprompted;
    if (unprompted) {
      const conversation = await draft.fetchConversation(unprompted.conversationId);
      draft.afterCommit(() => this.#unprompted.shift());
      return this.#start(draft, newTurn(conversation, "unprompted", []), unprompted.source);
    }
    const [next] = draft.queue;
    if (!next) return;
    const gatherMs = draft.queue.length === 1 && !draft.refusesRest ? draft.gatherMs : 0;
    if (gatherMs <= 0) return this.#start(draft, next);
    draft.afterCommit(() => {
      clearTimeout(this.#gatherTimer);
      this.#gatherTimer = setTimeout(() => this.later(), gatherMs);
    });
  }

  #start(draft: LaneDraft, queued: Turn, source?: UnpromptedTurn): void {
    const turn = startTurn(draft, queued);
    draft.afterCommit(() => {
      const conversation = draft.conversationOf(turn);
      this.#context.background.track(this.peerId, conversation);
      this.run = new TurnRun(this.#context, this, draft.route, turn, conversation, source);
      // The peer may have been revoked while this commit was on its way.
      if (draft.revoked) this.run.interrupt("unpaired");
    });
  }
}
