import type { Agent } from "@coffer/agent-registry";
import { v7 as newId } from "uuid";
import type { Button } from "../adapter/capabilities.ts";
import type { MessageContent } from "../adapter/envelope.ts";
import { actorOf, Draft, type Route, routeOf } from "../channel/draft.ts";
import type { HeldContext } from "../context.ts";
import { composeNotice } from "../delivery/compose.ts";
import { LIMITS } from "../limits.ts";
import type { OwnerRequests } from "../requests/owner-requests.ts";
import type { AuditEvent, AuditEventType, Conversation, Peer, Turn } from "../store/records.ts";
import type { Lane } from "./lane.ts";
import { newTurn } from "./new-turn.ts";
import { promptExcerpt } from "./prompt-text.ts";

/** What a lane keeps in memory. It is replaced whole, and only after a commit. */
export interface LaneState {
  readonly activeId: string | undefined;
  readonly conversationCount: number;
  /** The active conversation, and those that have an open turn. */
  readonly conversations: readonly Conversation[];
  readonly running: Turn | undefined;
  readonly queue: readonly Turn[];
  /** Until then, more parts of the last message are expected. */
  readonly gatherUntil: number;
  /** That message was not taken, so its other parts are not either. */
  readonly refusesRest: boolean;
}

/** A commit that concerns one lane. It reads as the lane will be once the commit is stored. */
export class LaneDraft extends Draft<HeldContext> {
  readonly lane: Lane;
  peer: Peer;
  running: Turn | undefined;
  queue: readonly Turn[];
  /** What is left of the wait for more parts. It stands still until the commit, which may be slow. */
  gatherMs: number;
  refusesRest: boolean;
  /** The request that the owner could see when their message arrived: the only one that it can answer. */
  shownRequestId: string | undefined;
  #activeId: string | undefined;
  #conversationCount: number;
  #conversations: readonly Conversation[];

  constructor(context: HeldContext, lane: Lane, peer: Peer, state: LaneState) {
    super(context);
    this.lane = lane;
    this.peer = peer;
    this.running = state.running;
    this.queue = state.queue;
    this.gatherMs = Math.max(state.gatherUntil - Date.now(), 0);
    this.refusesRest = state.refusesRest;
    this.#activeId = state.activeId;
    this.#conversationCount = state.conversationCount;
    this.#conversations = state.conversations;
  }

  get state(): LaneState {
    const { running, queue, gatherMs, refusesRest } = this;
    const conversations = this.#conversations.filter(
      ({ id }) =>
        id === this.#activeId ||
        id === running?.conversationId ||
        queue.some((turn) => turn.conversationId === id),
    );
    return {
      activeId: this.#activeId,
      conversationCount: this.#conversationCount,
      conversations,
      running,
      queue,
      gatherUntil: gatherMs > 0 ? Date.now() + gatherMs : 0,
      refusesRest,
    };
  }

  get revoked(): boolean {
    return this.context.roster.peer(this.peer.id) === undefined;
  }

  get route(): Route {
    return routeOf(this.peer, this.lane.threadId);
  }

  get active(): Conversation | undefined {
    return this.#conversations.find(({ id }) => id === this.#activeId);
  }

  /** What the running turn is asking of the owner. */
  get requests(): OwnerRequests | undefined {
    return this.lane.run?.requests;
  }

  /** Answers the owner in plain text, ahead of any replies that are waiting. */
  answer(text: string, buttons?: readonly Button[]): void {
    this.post(this.route, composeNotice(this.context, text, { buttons }), { urgent: true });
  }

  /** Says something in plain text, in order with the lane's replies. */
  say(text: string, silent?: boolean): void {
    this.post(this.route, composeNotice(this.context, text, { silent }));
  }

  auditIn(
    conversation: Conversation,
    eventType: AuditEventType,
    details: AuditEvent["details"],
    actor: string = actorOf(this.peer),
  ): void {
    this.audit(eventType, actor, {
      chat_id: this.peer.chatId,
      ...(this.lane.threadId !== undefined && { thread_id: this.lane.threadId }),
      sender_id: this.peer.senderId,
      agent_key: conversation.agentKey,
      conversation_id: conversation.id,
      ...details,
    });
  }

  updatePeer(update: Partial<Peer>): void {
    this.peer = { ...this.peer, ...update };
    this.add({ type: "peer-updated", peer: this.peer });
  }

  /** The conversation of an open turn, which is always in memory. */
  conversationOf(turn: Turn): Conversation {
    const conversation = this.#conversations.find(({ id }) => id === turn.conversationId);
    if (!conversation) throw new Error(`Turn ${turn.id} has lost its conversation`);
    return conversation;
  }

  async fetchConversation(id: string): Promise<Conversation> {
    const { journal, store } = this.context;
    const conversation =
      this.#conversations.find((known) => known.id === id) ??
      (await journal.patiently(() => store.conversation(id)));
    if (!conversation) throw new Error(`Conversation ${id} is not in the store`);
    this.#remember(conversation);
    return conversation;
  }

  saveConversation(conversation: Conversation): void {
    this.#remember(conversation);
    this.add({ type: "conversation-saved", conversation });
  }

  openConversation(agent: Agent): Conversation {
    const conversation: Conversation = {
      id: newId(),
      channel: this.context.name,
      laneId: this.lane.id,
      number: ++this.#conversationCount,
      agentKey: agent.key,
      title: null,
      modelId: null,
      agentConfig: {},
      resume: null,
      allowances: [],
      createdAt: Date.now(),
    };
    this.saveConversation(conversation);
    this.activate(conversation);
    return conversation;
  }

  activate(conversation: Conversation): void {
    this.#remember(conversation);
    this.#activeId = conversation.id;
    const lane = {
      id: this.lane.id,
      activeConversationId: conversation.id,
      conversationCount: this.#conversationCount,
    };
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

  /** False, with a word to the owner, when the queue is full. */
  enqueue(conversation: Conversation, kind: Turn["kind"], parts: readonly MessageContent[]): boolean {
    if (this.queue.length >= LIMITS.queuedTurns) {
      this.answer(this.context.messages.queueFull(LIMITS.queuedTurns, promptExcerpt(parts) || kind));
      return false;
    }
    this.saveTurn(newTurn(conversation, kind, parts));
    this.gatherMs = 0;
    return true;
  }

  /** Returns how many turns went. */
  dropQueue(): number {
    const dropped = this.queue;
    for (const turn of dropped) this.saveTurn({ ...turn, state: "dropped", endedAt: Date.now() });
    return dropped.length;
  }

  #remember(conversation: Conversation): void {
    this.#conversations = [...this.#conversations.filter(({ id }) => id !== conversation.id), conversation];
  }
}
