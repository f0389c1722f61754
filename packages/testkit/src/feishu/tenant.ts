import { randomBytes } from "node:crypto";
import { createBotRecord } from "../simulation/bot-record.ts";
import { createFaultQueue } from "../simulation/fault-queue.ts";
import type { FeishuSimulatorOptions } from "./simulator-types.ts";

export type Fields = Record<string, unknown>;

export const APP_ID = "cli_a1b2c3d4e5f60718";
export const APP_SECRET = "simulatedFeishuAppSecret00000001";
export const TENANT_KEY = "736588c9260f175e";
export const BOT = { openId: "ou_bot", name: "Coffer" };

const DEFAULT_SCOPES = [
  "im:message:send_as_bot",
  "im:message:readonly",
  "im:message.p2p_msg:readonly",
  "im:message.group_at_msg:readonly",
  "im:message.group_msg",
  "im:resource",
];

export interface Chat {
  readonly id: string;
  /** Whose private chat it is. */
  readonly personId?: string;
  hasBot: boolean;
  /** It is a topic group. */
  hasTopics?: boolean;
}

export interface Message {
  readonly id: string;
  readonly chat: Chat;
  readonly type: string;
  content: string;
  readonly createdAt: number;
  /** Left out for the bot. */
  readonly sender?: { readonly openId: string; readonly tenantKey: string };
  readonly mentionsBot?: boolean;
  readonly parent?: Message | undefined;
  /** The first message of the thread that this one is in. */
  readonly thread?: Message | undefined;
  /** What a merged forward holds. */
  readonly children?: readonly Message[] | undefined;
  /** Its content before each edit. */
  earlier?: string[];
  recalled?: boolean;
  /** Someone has replied to it in a thread. */
  hasThread?: boolean;
}

/** An answer with a non-zero `code`. A violation is one that a sound client never gets. */
export class Refusal extends Error {
  readonly code: number;
  readonly status: number;
  readonly violation: boolean;

  constructor(code: number, message: string, { status = 400, violation = false } = {}) {
    super(message);
    this.code = code;
    this.status = status;
    this.violation = violation;
  }
}

export function violation(code: number, message: string): Refusal {
  return new Refusal(code, message, { violation: true });
}

export function newId(prefix: string): string {
  return prefix + randomBytes(16).toString("hex");
}

export function threadIdOf(first: Message): string {
  return first.id.replace("om_", "omt_");
}

/** The fields that place a message among the others, in an event and in an answer alike. */
export function placeOf({ id, chat, createdAt, parent, thread }: Message): Fields {
  let root = parent;
  while (root?.parent) root = root.parent;
  return {
    message_id: id,
    chat_id: chat.id,
    create_time: String(createdAt),
    // In a thread every message answers the first. Outside one, a reply has a root too, but no thread.
    ...(parent && { parent_id: parent.id, root_id: root?.id }),
    ...(thread && { parent_id: thread.id, root_id: thread.id, thread_id: threadIdOf(thread) }),
  };
}

/** One organisation, and all that has been said in it. */
export class Tenant {
  readonly options: FeishuSimulatorOptions;
  readonly scopes: readonly string[];
  readonly record = createBotRecord();
  readonly faults = createFaultQueue();
  readonly chats = new Map<string, Chat>();
  readonly messages = new Map<string, Message>();
  /** By `file_key` or `image_key`. */
  readonly files = new Map<string, { readonly name: string; readonly content: Uint8Array }>();
  readonly pings: string[] = [];
  readonly previews: string[] = [];
  url = "";
  revoked = false;
  clockOffsetMs = 0;

  constructor(options: FeishuSimulatorOptions) {
    this.options = options;
    this.scopes = options.scopes ?? DEFAULT_SCOPES;
  }

  now(): number {
    return Date.now() + this.clockOffsetMs;
  }

  hasScope(...anyOf: string[]): boolean {
    return anyOf.some((scope) => this.scopes.includes(scope));
  }

  addChat(id: string, personId?: string): Chat {
    const chat = this.chats.get(id) ?? { id, hasBot: true, ...(personId && { personId }) };
    this.chats.set(id, chat);
    return chat;
  }

  privateChat(personId: string): Chat {
    return this.addChat(`oc_p2p${personId}`, personId);
  }

  chat(id: string): Chat {
    const chat = this.chats.get(id);
    if (!chat) throw new Refusal(230001, "Your request contains an invalid request parameter: receive_id");
    return chat;
  }

  message(id: string): Message {
    const message = this.messages.get(id);
    if (!message) throw violation(99992354, `The request is not a valid open_message_id: ${id}`);
    return message;
  }

  post(fields: Omit<Message, "id" | "createdAt">, createdAt = this.now()): Message {
    const message = { ...fields, id: newId("om_"), createdAt };
    this.messages.set(message.id, message);
    if (message.thread) message.thread.hasThread = true;
    return message;
  }

  addFile(kind: "img" | "file", name: string, content: Uint8Array): string {
    const key = newId(`${kind}_v3_`);
    this.files.set(key, { name, content });
    return key;
  }
}
