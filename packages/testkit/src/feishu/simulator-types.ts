import type { ChatPlatform, Person, SayOptions } from "../chat-platform.ts";

/** How the simulated Feishu behaves. The defaults are those of the real one, where they are known. */
export interface FeishuSimulatorOptions {
  readonly port?: number;
  /** The scopes that the app has been granted. Unless set, all that Coffer's docs list. */
  readonly scopes?: readonly string[];
  /** False for an app whose bot has not been added or published. */
  readonly botEnabled?: boolean;
  /** The pauses before each further try of an event. 15 s, 5 min, 1 h and 6 h unless set. */
  readonly retryDelaysMs?: readonly number[];
  /** The time that the bot has to acknowledge. 3 s unless set. */
  readonly answerTimeoutMs?: number;
  /** How often the bot is told to ping. 120 unless set. */
  readonly pingSeconds?: number;
  /** A longer event comes in several frames. 16,384 unless set. */
  readonly frameBytes?: number;
  /** Allows five sends a second to each chat, and lists a call past that as a violation. */
  readonly rateLimits?: boolean;
  /** False keeps no call log, which saves memory under load. */
  readonly logCalls?: boolean;
}

/** A call to the API. */
export interface FeishuCall {
  /** Such as `POST /im/v1/messages/:id/reply`, with no `/open-apis`. */
  readonly route: string;
  /** The query and the JSON or form together. */
  readonly body: Readonly<Record<string, unknown>>;
}

/**
 * Feishu on loopback, with one self-built app. A person's id is their `open_id`. Their private chat has an id of
 * its own on the wire, and goes by the person's id here. A thread goes by the id of its first message. A stand-in
 * is someone from another organisation.
 *
 * Events wait until the bot first connects. From then on, one that finds no socket uses up a try.
 */
export interface FeishuSimulator extends ChatPlatform {
  /** The options for `feishu()`. */
  readonly adapterOptions: { readonly appId: string; readonly appSecret: string; readonly apiRoot: string };
  /** The bot's `open_id`. */
  readonly botId: string;
  /** The id on the wire of a person's private chat. */
  privateChatId(person: Person): string;
  /** The history of a topic group lists the replies in its threads, and that of any other chat does not. */
  createGroup(options?: { readonly topics?: boolean }): string;
  /** Posts a message of any type. `message` and `sender` replace fields of the event. */
  sendRaw(
    person: Person,
    type: string,
    content: unknown,
    options?: SayOptions & {
      readonly message?: Readonly<Record<string, unknown>>;
      readonly sender?: Readonly<Record<string, unknown>>;
    },
  ): string;
  /** Forwards earlier messages as one. */
  forward(person: Person, messageIds: readonly string[], options?: SayOptions): string;
  /** Withdraws a message. If it began a thread, nothing more can be sent there. */
  recall(messageId: string): void;
  /** Takes the bot out of a group. */
  removeBot(group: string): void;
  /** Whom the bot's messages and edits have mentioned, and the links that were previewed. */
  pings(): string[];
  previews(): string[];

  /** How many sockets are open. */
  sockets(): number;
  /** How many events are still being tried. */
  pendingEvents(): number;
  /** Leaves the sockets open and stops answering on them. */
  stallSockets(): void;
  /** What `act` posts is in the history, but its events never arrive. */
  withoutEvents(act: () => void): void;
  /** Delivers the events that `act` causes in reverse. */
  reordered(act: () => void): void;
  /** Ages access tokens, send keys and rate limits. */
  advanceClock(ms: number): void;
  /** Answers the next call to `route` with this, in place of handling it. A string is sent as it is. */
  answerNext(route: string, body: unknown, status?: number, headers?: Readonly<Record<string, string>>): void;
  /** The calls so far, oldest first, to one route or to all. */
  calls(route?: string): FeishuCall[];
}
