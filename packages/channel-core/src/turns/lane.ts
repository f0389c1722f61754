import type { Agent, UnpromptedTurn } from "@coffer/agent-registry";
import type { ChannelSettings } from "../settings/settings.ts";
import { type LaneKey, laneIdOf } from "../store/lane-id.ts";
import { actorOf } from "../store/people.ts";
import type { Conversation, Peer, Person, Turn } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import type { Serial } from "../support/serial.ts";
import type { RunningLane } from "./agent-call.ts";
import { AnswerTiming } from "./answer-timing.ts";
import { Arrivals } from "./arrivals.ts";
import type { BackgroundWork } from "./background-work.ts";
import { askHook } from "./before-turn.ts";
import type { OwnerDesk } from "./escalation.ts";
import { conversationsLeft, prepareAgent } from "./head-start.ts";
import { type Decision, LaneDraft, type LaneParts, type LaneState, newTurn } from "./lane-draft.ts";
import { overDailyLimit, permit } from "./member-limits.ts";
import { OwnerRequests } from "./owner-requests.ts";
import { promptText } from "./prompt-text.ts";
import { RecentHistory } from "./recent-history.ts";
import { refuseTurn, startTurn } from "./turn-records.ts";
import { TurnRun } from "./turn-run.ts";

/** Turns stay queued unless it is open. It is `draining` before a planned restart, and `closed` while disabled or stopping. */
export type TurnGate = "open" | "draining" | "closed";

/** What the lanes of one channel share. */
export interface LaneGroup extends LaneParts {
  /** Keyed by person, whose records their lanes share: it is held from a decision until its commit. */
  readonly locks: Serial;
  readonly background: BackgroundWork;
  turnGate(): TurnGate;
  /** Finds a lane again, for callers that outlast its time in memory. */
  find(laneId: string): Lane | undefined;
  sidesOf(peerId: string): Lane[];
}

/**
 * A peer, or one thread of it: one active conversation, one queue, one turn at a time.
 * Every change is a transaction: decide on a draft, commit it, and only then let memory follow.
 */
export class Lane implements RunningLane {
  readonly id: string;
  readonly key: LaneKey;
  readonly threadId: string | undefined;
  readonly background: BackgroundWork;
  readonly arrivals = new Arrivals();
  readonly answerTiming = new AnswerTiming();
  readonly history = new RecentHistory();
  run: TurnRun | undefined;
  lastUsedAt = Date.now();
  /** What it has in memory is gone from the store, and must not be written back. */
  isErased = false;
  readonly #group: LaneGroup;
  #peer: Peer;
  #state: LaneState | undefined;
  #loading: Promise<LaneState> | undefined;
  /** The prompts that the hook has let through, and the one that it is being asked about. */
  readonly #cleared = new WeakSet<Turn["parts"]>();
  #isAskingHook = false;
  /** The requests of members, in the one side lane of an owner that takes them. */
  #desk: OwnerRequests | undefined;
  #transactions = 0;
  #gatherTimer: NodeJS.Timeout | undefined;

  constructor(group: LaneGroup, peer: Peer, key: LaneKey) {
    this.#group = group;
    this.#peer = peer;
    this.id = laneIdOf(key);
    this.key = key;
    this.threadId = key.threadId;
    this.background = group.background;
  }

  get peer(): Peer {
    this.#peer = this.#group.roster.peer(this.#peer.id) ?? this.#peer;
    return this.#peer;
  }

  get person(): Person {
    return this.#group.roster.person(this.peer);
  }

  /** As they apply to this person. */
  get settings(): ChannelSettings {
    return this.#group.settings.forPerson(this.person);
  }

  /** Aborts once this instance has let go of the channel. */
  get closed(): AbortSignal {
    return this.#group.committer.signal;
  }

  /** What is being asked of the owner here. */
  get requests(): OwnerRequests | undefined {
    return this.run?.requests ?? this.#desk;
  }

  get isShared(): boolean {
    return this.#group.roster.personCount > 1;
  }

  /** The lanes of this chat's unattended turns. */
  get sides(): Lane[] {
    return this.#group.sidesOf(this.key.peerId);
  }

  get running(): Turn | undefined {
    return this.#state?.running;
  }

  get hasWork(): boolean {
    return Boolean(
      this.run || this.#desk?.open || this.#state?.queue.length || this.#state?.unprompted.length,
    );
  }

  get isIdle(): boolean {
    return !this.hasWork && this.#transactions === 0 && this.arrivals.isEmpty;
  }

  /** Commits a decision together with the start of the next turn, if one is then due. */
  async transact<Result>(decide: Decision<Result>): Promise<Result> {
    const group = this.#group;
    this.lastUsedAt = Date.now();
    this.#transactions++;
    try {
      const state = await this.#load();
      return await group.locks.run(actorOf(this.peer), async () => {
        if (this.isErased) throw new Error("Its person's conversations have just been erased.");
        const draft = new LaneDraft(group, this.peer, this.key, state);
        const result = decide(draft);
        if (!draft.running) {
          draft.afterCommit(() => this.#forgetRun());
          if (!draft.revoked && group.turnGate() === "open") this.#startNext(draft);
          else if (group.turnGate() === "draining") tellOfRestart(draft);
        }
        if (draft.running && draft.queue.some((turn) => !turn.acknowledged))
          draft.afterCommit(() => this.run?.steering.offerQueued());
        for (const left of conversationsLeft(state, draft))
          draft.afterCommit(() => this.background.leave(left));
        await group.committer.commit(draft);
        return result;
      });
    } finally {
      this.#transactions--;
    }
  }

  /** A transaction that nobody waits for. With no decision, it only starts a turn that is due. */
  later(decide: Decision = () => {}): void {
    const lane = this.#group.find(this.id) ?? this;
    lane
      .transact(decide)
      .catch((error: unknown) => this.settings.report("A change could not be stored", error));
  }

  /**
   * Lets the agent get ready for a turn that is likely soon: the active conversation's next, or with `agentKey`
   * the first of a new one. It never rejects, and no turn waits for it.
   */
  async expectTurn(agentKey?: string): Promise<void> {
    const { agents, defaultAgent } = this.settings;
    if (!agents.all().some(({ provider }) => provider.prepare)) return;
    const state = this.#state ?? (await this.#load().catch(() => undefined));
    if (!state) return;
    const activeOf = () => (agentKey ? undefined : state.conversations.get(state.activeId ?? ""));
    const named = agents.get(agentKey ?? activeOf()?.agentKey ?? this.peer.preferredAgent ?? defaultAgent);
    const key = (named ?? (await agents.firstAvailable()))?.key;
    // Any of these may have changed meanwhile.
    const [agent, active] = [this.settings.agents.get(key), activeOf()];
    if (!agent || (active && (active.agentKey !== key || active.id === state.running?.conversationId)))
      return;
    if (this.#group.turnGate() === "open" && this.#group.roster.peer(this.peer.id))
      await prepareAgent(this, agent, active);
  }

  /** Reads from the store, however long it is away. */
  read<Result>(query: (store: Store) => Promise<Result>): Promise<Result> {
    return this.#group.committer.waitOutOutage(() => query(this.settings.store));
  }

  /** A decision must `include` the result, since the lane may have changed it by then. */
  async readConversation(id: string): Promise<Conversation> {
    const conversation =
      this.#state?.conversations.get(id) ?? (await this.read((store) => store.conversation(id)));
    if (!conversation) throw new Error(`Conversation ${id} is not in the store`);
    return conversation;
  }

  /** Only the lane's own messages change which one that is, so it holds until the caller's decision. */
  async activeConversation(): Promise<Conversation | undefined> {
    const { activeId, conversations } = await this.#load();
    return activeId === undefined ? undefined : conversations.get(activeId);
  }

  /** The agent that the next prompt would reach. */
  async currentAgent(): Promise<Agent | undefined> {
    return this.settings.agents.get((await this.activeConversation())?.agentKey) ?? this.preferredAgent();
  }

  /** The agent that a new conversation would get: the sticky one, else the channel's default. */
  async preferredAgent(): Promise<Agent | undefined> {
    const { agents, defaultAgent } = this.settings;
    const named = agents.get(this.peer.preferredAgent) ?? agents.get(defaultAgent);
    return named ?? (await this.arrivals.waitFor(agents.firstAvailable())) ?? agents.all()[0];
  }

  takeUnprompted(conversation: Conversation, source: UnpromptedTurn): void {
    const lane = this.#group.find(this.id);
    if (!lane) return;
    const add = (stored: Conversation): Promise<void> =>
      lane.transact((draft) => {
        draft.unprompted = [...draft.unprompted, { conversation: draft.include(stored), source }];
      });
    // A lane that has been read afresh does not know this conversation, and the caller's copy is old.
    const added = lane === this ? add(conversation) : lane.readConversation(conversation.id).then(add);
    added.catch((error: unknown) => this.settings.report("An agent's own turn could not be started", error));
  }

  /** Each owner's private chat, or else this chat if they are paired in it. */
  owners(): OwnerDesk[] {
    const chosen = new Map<string, Peer>();
    for (const peer of this.#group.roster.ownersPeers()) {
      const isFallback = peer.chatId === this.peer.chatId && !chosen.has(actorOf(peer));
      if (peer.chatKind === "private" || isFallback) chosen.set(actorOf(peer), peer);
    }
    return [...chosen.values()].flatMap((peer) => {
      const lane = this.#group.find(laneIdOf({ peerId: peer.id, side: "members" }));
      return lane ? lane.#asDesk() : [];
    });
  }

  #asDesk(): OwnerDesk {
    const { person, settings } = this;
    // The member's own request has the time limit, and withdraws this one.
    this.#desk ??= new OwnerRequests({ ...this.#group, settings }, this, {
      transactWithReply: (decide) => this.transact((draft) => decide(draft, () => {})),
    });
    const desk = this.#desk;
    return { person, settings, request: (build, withdrawn) => desk.request(build, withdrawn) };
  }

  /** Keeps a prompt that waits for more parts from starting later. */
  close(): void {
    clearTimeout(this.#gatherTimer);
    this.#desk?.close("unpaired");
  }

  #load(): Promise<LaneState> {
    this.#loading ??= this.read((store) => store.lane(this.id)).then(
      (stored) => {
        this.#state = {
          activeId: stored?.conversation.id,
          conversationCount: stored?.lane.conversationCount ?? 0,
          conversations: new Map(stored && [[stored.conversation.id, stored.conversation]]),
          running: undefined,
          queue: [],
          unprompted: [],
          gatherUntil: 0,
          refusedPaste: undefined,
        };
        return this.#state;
      },
      (error: unknown) => {
        this.#loading = undefined;
        throw error;
      },
    );
    return this.#loading;
  }

  #forgetRun(): void {
    this.run = undefined;
  }

  #startNext(draft: LaneDraft): void {
    const [unprompted, ...rest] = draft.unprompted;
    const [next] = draft.queue;
    const gatherMs = draft.queue.length === 1 && !draft.refusedPaste ? draft.gatherMs : 0;
    if (unprompted) {
      draft.unprompted = rest;
      this.#startUnprompted(draft, unprompted);
    } else if (next && gatherMs <= 0) {
      const needsHook = draft.settings.beforeTurn && next.kind === "prompt" && !this.#cleared.has(next.parts);
      if (needsHook) draft.afterCommit(() => void this.#askHook(draft.conversationOf(next), next));
      else this.#startIfPermitted(draft, next);
    } else if (next) {
      draft.afterCommit(() => {
        void this.expectTurn();
        clearTimeout(this.#gatherTimer);
        this.#gatherTimer = setTimeout(() => this.later(), gatherMs);
      });
    }
  }

  async #askHook(conversation: Conversation, asked: Turn): Promise<void> {
    const { id, parts } = asked;
    if (this.#isAskingHook) return;
    this.#isAskingHook = true;
    const verdict = await askHook(this, conversation, asked, promptText(asked));
    this.#isAskingHook = false;
    this.later((draft) => {
      // If it has been dropped or has grown meanwhile, the hook is asked about whatever is next.
      const turn = draft.queue.find((queued) => queued.id === id && queued.parts === parts);
      if (turn && "refusal" in verdict) refuseTurn(draft, turn, verdict.refusal);
      if (!turn || "refusal" in verdict) return;
      if (verdict.prompt !== undefined) draft.saveTurn({ ...turn, rewritten: verdict.prompt });
      this.#cleared.add(parts);
    });
  }

  #startUnprompted(draft: LaneDraft, { conversation, source }: LaneState["unprompted"][number]): void {
    const turn = newTurn(conversation, { kind: "unprompted" });
    const refusal = overDailyLimit(draft);
    if (refusal === undefined) {
      this.#start(draft, turn, source);
      return;
    }
    // An agent that wakes itself could otherwise spend without end.
    refuseTurn(draft, turn, refusal);
    draft.afterCommit(() => {
      this.background.end(conversation);
      this.later();
    });
  }

  #startIfPermitted(draft: LaneDraft, next: Turn): void {
    const permitted = permit(draft, next);
    if ("refusal" in permitted) {
      refuseTurn(draft, next, permitted.refusal);
      draft.afterCommit(() => this.later());
    } else this.#start(draft, permitted);
  }

  #start(draft: LaneDraft, queued: Turn, source?: UnpromptedTurn): void {
    const turn = startTurn(draft, queued);
    draft.afterCommit(() => {
      const conversation = draft.conversationOf(turn);
      this.background.track(draft.peer.id, conversation);
      this.run = new TurnRun(this.#group, this, draft.destination, turn);
      this.run.start(turn, conversation, source);
      // The peer may have been revoked while this commit was on its way.
      if (draft.revoked) void this.run.interrupt("unpaired");
    });
  }
}

function tellOfRestart(draft: LaneDraft): void {
  const waiting = draft.queue.filter((turn) => !turn.acknowledged);
  for (const turn of waiting) draft.saveTurn({ ...turn, acknowledged: true });
  if (waiting.length > 0) draft.say(draft.messages.heldForRestart, true);
}
