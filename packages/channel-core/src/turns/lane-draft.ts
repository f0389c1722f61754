import type { Agent, UnpromptedTurn } from "@coffer/agent-registry";
import { v7 as newId } from "uuid";
import type { Button } from "../adapter/capabilities.ts";
import type { MessageContent } from "../adapter/envelope.ts";
import type { Committer } from "../commit/committer.ts";
import { Draft } from "../commit/draft.ts";
import type { Roster } from "../commit/roster.ts";
import type { Schedules } from "../commit/schedules.ts";
import { composeNotice } from "../delivery/compose.ts";
import { addressOf, type Destination } from "../delivery/destination.ts";
import type { Outbox } from "../delivery/outbox.ts";
import type { Messages } from "../messages/english.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { type LaneKey, laneIdOf } from "../store/lane-id.ts";
import { actorOf } from "../store/people.ts";
import type {
  AuditEvent,
  AuditEventType,
  Choices,
  Conversation,
  OutboxContent,
  Peer,
  Person,
  Turn,
} from "../store/records.ts";
import { isLate } from "./answer-timing.ts";
import { promptExcerpt } from "./prompt-text.ts";

const SIDE_CONVERSATIONS_KEPT = 100;

/** The parts of an active channel that its lanes write through. */
export interface LaneParts {
  readonly settings: ChannelSettings;
  readonly committer: Committer;
  readonly roster: Roster;
  readonly schedules: Schedules;
  readonly outbox: Outbox;
}

/** What a lane keeps in memory. It changes only after a commit. */
export interface LaneState {
  activeId: string | undefined;
  conversationCount: number;
  running: Turn | undefined;
  queue: readonly Turn[];
  /** Turns that an agent has begun by itself. It is already at work on them, so they go ahead of the queue. */
  unprompted: readonly { readonly conversation: Conversation; readonly source: UnpromptedTurn }[];
  /** Until then, more parts of the last message are expected. */
  gatherUntil: number;
  /** The last part of a paste that was not taken, so that its other parts are not either. */
  refusedPaste: { readonly more: NonNullable<MessageContent["more"]>; readonly sentAt?: number } | undefined;
  /** Every conversation that the lane has touched, so that no older copy from the store can replace one. */
  readonly conversations: Map<string, Conversation>;
}

/** Changes a lane. It is synchronous: whatever is slow has been read beforehand. */
export type Decision<Result = void> = (draft: LaneDraft) => Result;

/** How the parts of a running turn reach their lane. */
export interface Transactor {
  transact<Result>(decide: Decision<Result>): Promise<Result>;
  /** A transaction that nobody waits for. */
  later(decide: Decision): void;
}

/** A commit that concerns one lane. It reads as the lane will be once the commit is stored. */
export class LaneDraft extends Draft {
  readonly lane: LaneKey;
  /** Where its messages go. An unattended conversation can go on in a thread under its answer. */
  threadId: string | undefined;
  peer: Peer;
  person: Person;
  running: Turn | undefined;
  queue: readonly Turn[];
  unprompted: LaneState["unprompted"];
  /** What is left of the wait for more parts. It stands still until the commit, which may be slow. */
  gatherMs: number;
  refusedPaste: LaneState["refusedPaste"];
  readonly #parts: LaneParts;
  readonly #committed: LaneState;
  readonly #conversations = new Map<string, Conversation>();
  /** The conversation that its messages are about, if not the active one. */
  #subjectId: string | undefined;
  #activeId: string | undefined;
  #conversationCount: number;

  constructor(parts: LaneParts, peer: Peer, lane: LaneKey, state: LaneState) {
    super(parts.settings);
    this.#parts = parts;
    this.#committed = state;
    this.peer = peer;
    this.person = parts.roster.person(peer);
    this.lane = lane;
    this.threadId = state.running?.threadId ?? lane.threadId;
    this.#subjectId = state.running?.conversationId;
    this.running = state.running;
    this.queue = state.queue;
    this.unprompted = state.unprompted;
    this.gatherMs = Math.max(state.gatherUntil - Date.now(), 0);
    this.refusedPaste = state.refusedPaste;
    this.#activeId = state.activeId;
    this.#conversationCount = state.conversationCount;
    this.afterCommit(() => this.#updateState());
  }

  /** As they apply to this person. */
  override get settings(): ChannelSettings {
    return super.settings.forPerson(this.person);
  }

  get messages(): Messages {
    return this.settings.messages;
  }

  get roster(): Roster {
    return this.#parts.roster;
  }

  get schedules(): Schedules {
    return this.#parts.schedules;
  }

  get revoked(): boolean {
    return this.#parts.roster.peer(this.peer.id) === undefined;
  }

  get destination(): Destination {
    return { laneId: laneIdOf(this.lane), to: addressOf(this.peer, this.threadId) };
  }

  get active(): Conversation | undefined {
    return this.#activeId === undefined ? undefined : this.#conversation(this.#activeId);
  }

  post(contents: readonly OutboxContent[], options?: Parameters<Outbox["post"]>[3]): void {
    const conversationId = this.lane.side === undefined ? undefined : (this.#subjectId ?? this.#activeId);
    this.#parts.outbox.post(
      this,
      this.destination,
      contents,
      conversationId ? { ...options, conversationId } : options,
    );
  }

  /** From here on, the draft's messages are about this turn. */
  turnTo({ conversationId, threadId }: Turn): void {
    this.#subjectId = conversationId;
    this.threadId = threadId ?? this.lane.threadId;
  }

  /** Answers the owner in plain text, ahead of any replies that are waiting. */
  answer(text: string, buttons?: readonly Button[]): void {
    this.post(composeNotice(this.settings, text, { buttons }), { urgent: true });
  }

  /** Says something in plain text, in order with the lane's replies. */
  say(text: string, silent?: boolean): void {
    this.post(composeNotice(this.settings, text, { silent }));
  }

  auditIn(
    conversation: Conversation,
    eventType: AuditEventType,
    details: AuditEvent["details"],
    actor: string = actorOf(this.peer),
  ): void {
    this.audit(eventType, actor, {
      chat_id: this.peer.chatId,
      ...(this.threadId !== undefined && { thread_id: this.threadId }),
      sender_id: this.peer.senderId,
      ...(this.person.name !== null && { sender_name: this.person.name }),
      ...(this.person.role && { role: this.person.role }),
      agent_key: conversation.agentKey,
      conversation_id: conversation.id,
      ...details,
    });
  }

  updatePeer(update: Partial<Peer>): void {
    this.peer = { ...this.peer, ...update };
    this.#parts.roster.updatePeer(this, this.peer);
  }

  updatePerson(update: Partial<Person>): void {
    this.person = { ...this.person, ...update };
    this.#parts.roster.savePerson(this, this.person);
  }

  /** The conversation of an open turn, which is always in memory. */
  conversationOf(turn: Turn): Conversation {
    const conversation = this.#conversation(turn.conversationId);
    if (!conversation) throw new Error(`Turn ${turn.id} has lost its conversation`);
    return conversation;
  }

  /** Brings in a conversation that was read from the store, and returns its newest form. */
  include(stored: Conversation): Conversation {
    const conversation = this.#conversation(stored.id) ?? stored;
    this.#conversations.set(conversation.id, conversation);
    return conversation;
  }

  saveConversation(conversation: Conversation): void {
    this.#conversations.set(conversation.id, conversation);
    this.add({ type: "conversation-saved", conversation });
  }

  openConversation(
    agent: Pick<Agent, "key">,
    given?: Pick<Conversation, "id" | "title" | "resume">,
  ): Conversation {
    this.#conversationCount++;
    const conversation: Conversation = {
      id: newId(),
      channel: this.settings.name,
      laneId: this.destination.laneId,
      number: this.#conversationCount,
      agentKey: agent.key,
      title: null,
      modelId: null,
      agentConfig: {},
      resume: null,
      allowances: [],
      createdAt: Date.now(),
      ...given,
    };
    this.saveConversation(conversation);
    this.activate(conversation);
    return conversation;
  }

  /** The active conversation, or a new one with `agent` if there is none or its own has left the registry. */
  ensureConversation(agent: Agent): Conversation {
    const { active } = this;
    if (active && this.settings.agents.get(active.agentKey)) return active;
    this.sayIfGone(active?.agentKey ?? this.peer.preferredAgent, agent);
    return this.openConversation(agent);
  }

  sayIfGone(expectedKey: string | null, used: Agent): void {
    if (expectedKey && !this.settings.agents.get(expectedKey))
      this.answer(this.messages.agentGone(expectedKey, used.key));
  }

  activate(conversation: Conversation): void {
    this.#activeId = this.include(conversation).id;
    const { laneId: id } = this.destination;
    const lane = { id, activeConversationId: conversation.id, conversationCount: this.#conversationCount };
    this.add({ type: "lane-saved", lane });
  }

  /** Files the turn under its state, and replaces an earlier save of it in this commit. */
  saveTurn(turn: Turn): void {
    const place = this.queue.findIndex(({ id }) => id === turn.id);
    if (turn.state === "queued")
      this.queue = place < 0 ? [...this.queue, turn] : this.queue.with(place, turn);
    else if (place >= 0) this.queue = this.queue.toSpliced(place, 1);
    if (turn.state === "running") this.running = turn;
    else if (this.running?.id === turn.id) this.running = undefined;

    const earlier = this.changes.findIndex(
      (change) => change.type === "turn-saved" && change.turn.id === turn.id,
    );
    this.changes[earlier < 0 ? this.changes.length : earlier] = { type: "turn-saved", turn };
  }

  /** Undefined, with a notice to the owner, when the queue is full. */
  enqueue(conversation: Conversation, fields: Partial<Turn>): Turn | undefined {
    const elsewhere = this.threadId !== this.lane.threadId && { threadId: this.threadId };
    const turn = newTurn(conversation, { ...fields, ...elsewhere });
    // Messages that piled up during downtime would have run one by one, so they do not fill the queue.
    const isBacklog = isLate(turn.sentAt);
    const limit = isBacklog ? LIMITS.lateQueuedTurns : LIMITS.queuedTurns;
    const waiting = isBacklog ? this.queue : this.queue.filter((one) => !isLate(one.sentAt, one.createdAt));
    if (waiting.length >= limit) {
      this.answer(this.messages.queueFull(limit, promptExcerpt(turn.parts) || turn.kind));
      return undefined;
    }
    this.saveTurn(turn);
    this.gatherMs = 0;
    return turn;
  }

  putFirst(turn: Turn): void {
    const first = { ...turn, putFirstAt: Date.now() };
    this.saveTurn(first);
    this.queue = [first, ...this.queue.filter(({ id }) => id !== turn.id)];
  }

  /**
   * Changes a conversation's choices for the turns that start from now on. A turn that would have started
   * before the command was sent, but for a delay, keeps the choices that it would have had.
   */
  choose(conversation: Conversation, choices: Partial<Choices>, sentAt: number | undefined): Conversation {
    const due = this.running ? [] : this.queue.slice(0, 1);
    for (const turn of isLate(sentAt) ? this.queue : due) {
      if (turn.conversationId === conversation.id && !turn.choices)
        this.saveTurn({ ...turn, choices: choicesOf(conversation) });
    }
    const updated = { ...conversation, ...choices };
    this.saveConversation(updated);
    return updated;
  }

  drop(turn: Turn): void {
    this.saveTurn({ ...turn, state: "dropped", endedAt: Date.now() });
  }

  /** Returns how many turns went. */
  dropQueue(): number {
    const dropped = this.queue;
    for (const turn of dropped) this.drop(turn);
    return dropped.length;
  }

  #conversation(id: string): Conversation | undefined {
    return this.#conversations.get(id) ?? this.#committed.conversations.get(id);
  }

  #updateState(): void {
    const state = this.#committed;
    state.activeId = this.#activeId;
    state.conversationCount = this.#conversationCount;
    state.running = this.running;
    state.queue = this.queue;
    state.unprompted = this.unprompted;
    state.gatherUntil = this.gatherMs > 0 ? Date.now() + this.gatherMs : 0;
    state.refusedPaste = this.refusedPaste;
    for (const [id, conversation] of this.#conversations) state.conversations.set(id, conversation);
    if (this.lane.side !== undefined) this.#forgetOldConversations();
  }

  /** Each unattended turn opens a conversation, and a frequent schedule's lane never leaves memory. */
  #forgetOldConversations(): void {
    const { conversations } = this.#committed;
    if (this.running || this.queue.length > 0 || this.unprompted.length > 0) return;
    for (const id of [...conversations.keys()].slice(0, -SIDE_CONVERSATIONS_KEPT)) {
      if (id !== this.#activeId) conversations.delete(id);
    }
  }
}

export function newTurn(conversation: Conversation, fields: Partial<Turn>): Turn {
  return {
    id: newId(),
    channel: conversation.channel,
    laneId: conversation.laneId,
    conversationId: conversation.id,
    agentKey: conversation.agentKey,
    kind: "prompt",
    state: "queued",
    parts: [],
    attachments: [],
    model: null,
    reply: "",
    cause: null,
    tools: 0,
    inputTokens: null,
    outputTokens: null,
    retried: false,
    openApproval: null,
    createdAt: Date.now(),
    startedAt: null,
    endedAt: null,
    ...fields,
  };
}

export function choicesOf({ modelId, agentConfig, effort, planning }: Conversation): Choices {
  return { modelId, agentConfig, effort, planning };
}

export function chosenModel({ modelId, agentConfig }: Choices): string | undefined {
  return modelId ?? agentConfig.model;
}
