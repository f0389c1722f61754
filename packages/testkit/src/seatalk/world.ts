import { type BotRecord, createBotRecord } from "../simulation/bot-record.ts";
import { createFaultQueue, type FaultQueue } from "../simulation/fault-queue.ts";
import type { SeaTalkSimulatorOptions } from "./simulator-types.ts";

const WEEK_MS = 7 * 24 * 3600 * 1000;
export const BOT_SEATALK_ID = "9200002";

export type Settings = Required<SeaTalkSimulatorOptions>;

/** A message by anyone, as the read endpoint gives it. */
export interface Post {
  readonly id: string;
  readonly chatId: string;
  readonly threadId: string;
  readonly quotedId: string;
  readonly at: number;
  readonly sender: Readonly<Record<string, string | number>>;
  /** `tag`, and the body under the key of that name. */
  readonly content: { readonly tag: string } & Readonly<Record<string, unknown>>;
}

/** A call's failure, as its `code`. */
export class Refusal extends Error {
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

/** All that the simulated platform remembers. */
export class World {
  readonly settings: Settings;
  readonly record: BotRecord = createBotRecord();
  readonly faults: FaultQueue = createFaultQueue();
  readonly groups = new Set<string>();
  readonly employees = new Set<string>();
  /** Threads in which the bot was mentioned, or whose root it wrote. */
  readonly followedThreads = new Set<string>();
  readonly files = new Map<string, { readonly content: Uint8Array; readonly at: number }>();
  /** When each chat last caused an event. */
  readonly lastEventAt = new Map<string, number>();
  readonly mentions: string[] = [];
  url = "";
  revoked = false;
  clockOffsetMs = 0;
  readonly #posts = new Map<string, Post>();
  #serial = 0;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  now(): number {
    return Date.now() + this.clockOffsetMs;
  }

  nextId(prefix: string): string {
    return `${prefix}${++this.#serial}`;
  }

  accepts(appId: unknown, appSecret: unknown): boolean {
    return !this.revoked && appId === this.settings.appId && appSecret === this.settings.appSecret;
  }

  post(fields: Omit<Post, "id" | "at">, at = this.now()): Post {
    const post = { ...fields, id: this.nextId("m"), at };
    this.#posts.set(post.id, post);
    return post;
  }

  /** Nothing older than a week can be read, quoted, updated or made a thread. */
  recentPost(id: string): Post | undefined {
    const post = this.#posts.get(id);
    return post && this.isRecent(post.at) ? post : undefined;
  }

  isRecent(at: number): boolean {
    return this.now() - at <= WEEK_MS;
  }
}

/** The shape of a message in group events and read endpoints. */
export function groupShape(post: Post): Record<string, unknown> {
  return {
    message_id: post.id,
    quoted_message_id: post.quotedId,
    thread_id: post.threadId,
    sender: post.sender,
    message_sent_time: Math.floor(post.at / 1000),
    text: null,
    image: null,
    file: null,
    ...post.content,
  };
}
