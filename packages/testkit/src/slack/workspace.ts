import { type BotRecord, createBotRecord } from "../simulation/bot-record.ts";
import { createFaultQueue, type FaultQueue } from "../simulation/fault-queue.ts";
import type { SlackProfile, SlackSimulatorOptions } from "./simulator-types.ts";

export const TEAM = "T0SIM";
export const ENTERPRISE = "E0SIM";
export const APP = "A0SIM";
export const BOT = { user: "U0BOT", id: "B0BOT" } as const;
export const BOT_TOKEN = "xoxb-simulated-bot-token";
export const APP_TOKEN = "xapp-1-simulated-app-token";
export const SIGNING_SECRET = "simulated-signing-secret";

export type Fields = Record<string, unknown>;

/** A message as the history gives it. */
export interface Message extends Fields {
  readonly ts: string;
  thread_ts?: string;
  user?: string;
  text: string;
  reply_count?: number;
  latest_reply?: string;
}

export interface Conversation {
  readonly id: string;
  /** Its id in the `ChatPlatform` interface. */
  readonly chatId: string;
  readonly isDirect: boolean;
  hasBot: boolean;
  /** Oldest first, thread replies included. */
  readonly messages: Message[];
}

export interface StoredFile {
  readonly name: string;
  readonly size: number;
  content?: Uint8Array;
  readonly fields: Fields;
}

/** An answer with `ok: false`. Unless it is `blameless`, a sound bot never gets it. */
export class Refusal extends Error {
  readonly extra: Fields;
  readonly blameless: boolean;

  constructor(code: string, { blameless = false, ...extra }: { blameless?: boolean } & Fields = {}) {
    super(code);
    this.extra = extra;
    this.blameless = blameless;
  }
}

/** All that the simulated workspace holds. */
export class Workspace {
  readonly settings: Required<SlackSimulatorOptions>;
  readonly record: BotRecord = createBotRecord();
  readonly faults: FaultQueue = createFaultQueue();
  readonly conversations: Map<string, Conversation> = new Map();
  readonly users: Map<string, SlackProfile & { name?: string | undefined }> = new Map();
  readonly files: Map<string, StoredFile> = new Map();
  readonly mentions: string[] = [];
  readonly previews: string[] = [];
  /** Set by the simulator: every new message is an event, the bot's own included. */
  onPost: (conversation: Conversation, message: Message) => void = () => {};
  url = "";
  revoked = false;
  readonly #byTs = new Map<string, [Conversation, Message]>();
  #lastId = 0;
  #lastMicroseconds = 0;

  constructor(settings: Required<SlackSimulatorOptions>) {
    this.settings = settings;
  }

  nextId(prefix: string): string {
    return prefix + String(++this.#lastId).padStart(8, "0");
  }

  /** Unlike Slack's, it is unique across conversations. */
  nextTs(sentAt?: Date): string {
    if (!sentAt) this.#lastMicroseconds = Math.max(this.#lastMicroseconds + 1, Date.now() * 1000);
    for (let micros = sentAt ? sentAt.getTime() * 1000 : this.#lastMicroseconds; ; micros++) {
      const ts = String(micros).replace(/\d{6}$/, ".$&");
      if (!this.#byTs.has(ts)) return ts;
    }
  }

  open(id: string, chatId: string): Conversation {
    const known = this.conversations.get(id);
    if (known) return known;
    const conversation = { id, chatId, isDirect: id !== chatId, hasBot: true, messages: [] };
    this.conversations.set(id, conversation);
    return conversation;
  }

  /** A conversation that the bot may use. */
  joined(id: string): Conversation {
    const conversation = this.conversations.get(id);
    if (!conversation) throw new Refusal("channel_not_found");
    if (!conversation.hasBot) throw new Refusal("not_in_channel", { blameless: true });
    return conversation;
  }

  find(conversation: Conversation, ts: string | undefined): Message | undefined {
    const [home, message] = this.#byTs.get(ts ?? "") ?? [];
    return home === conversation ? message : undefined;
  }

  post(conversation: Conversation, fields: Fields, threadTs?: string, sentAt?: Date): Message {
    const message: Message = { type: "message", text: "", ...fields, ts: this.nextTs(sentAt) };
    const answered = this.find(conversation, threadTs);
    const parent = this.find(conversation, answered?.thread_ts) ?? answered;
    if (parent) {
      Object.assign(message, { thread_ts: parent.ts, parent_user_id: parent.user });
      parent.thread_ts = parent.ts;
      parent.reply_count = (parent.reply_count ?? 0) + 1;
      if (message.ts > (parent.latest_reply ?? "")) parent.latest_reply = message.ts;
    }
    const { messages } = conversation;
    messages.splice(messages.findLastIndex(({ ts }) => ts < message.ts) + 1, 0, message);
    this.#byTs.set(message.ts, [conversation, message]);
    this.onPost(conversation, message);
    return message;
  }

  addFile(name: string, size: number, extra: Fields = {}): StoredFile {
    const id = this.nextId("F");
    const url = `${this.url}/files-pri/${TEAM}-${id}/${encodeURIComponent(name)}`;
    const mimetype = name.endsWith(".html") ? "text/html" : "application/octet-stream";
    const fields = {
      id,
      name,
      size,
      mimetype,
      mode: "hosted",
      is_external: false,
      url_private: url,
      ...extra,
    };
    const file = { name, size, fields };
    this.files.set(id, file);
    return file;
  }
}
