import { v7 as newId } from "uuid";
import type { Address } from "../adapter/envelope.ts";
import type { ChannelContext } from "../context.ts";
import type { Change } from "../store/change.ts";
import type { AuditEvent, AuditEventType, OutboxContent, OutboxEntry, Peer } from "../store/records.ts";

/** A lane's place in the outbox, and the address that its messages go to. */
export interface Route {
  readonly laneId: string;
  readonly to: Address;
}

export function routeOf(peer: Peer, threadId?: string): Route {
  const chat = { chatId: peer.chatId, chatKind: peer.chatKind };
  if (threadId === undefined) return { laneId: peer.id, to: chat };
  return { laneId: `${peer.id}/${threadId}`, to: { ...chat, threadId } };
}

/** The reverse of `routeOf`. */
export function splitLaneId(laneId: string): { peerId: string; threadId?: string } {
  const slash = laneId.indexOf("/");
  return slash < 0
    ? { peerId: laneId }
    : { peerId: laneId.slice(0, slash), threadId: laneId.slice(slash + 1) };
}

export function actorOf(who: Pick<Peer, "chatId" | "senderId">): string {
  return who.senderId === null ? `chat:${who.chatId}` : `sender:${who.senderId}`;
}

/** One commit in the making. Nothing in it is acted on, or seen, until the store has it. */
export class Draft<Context extends ChannelContext = ChannelContext> {
  readonly changes: Change[] = [];
  readonly effects: (() => void)[] = [];
  readonly context: Context;

  constructor(context: Context) {
    this.context = context;
  }

  add(change: Change): void {
    this.changes.push(change);
  }

  afterCommit(effect: () => void): void {
    this.effects.push(effect);
  }

  audit(eventType: AuditEventType, actor: string, details: AuditEvent["details"]): void {
    const channel = this.context.name;
    const resource = `channel:${channel}`;
    this.add({
      type: "audited",
      event: { at: Date.now(), eventType, actor, resource, details: { channel, ...details } },
    });
  }

  post(
    route: Route,
    contents: readonly OutboxContent[],
    options?: Partial<Pick<OutboxEntry, "urgent" | "requestId">>,
  ): void {
    for (const content of contents) {
      const entry = { id: newId(), ...route, content, urgent: false, ...options, createdAt: Date.now() };
      this.add({ type: "outbox-added", entry });
    }
  }
}
