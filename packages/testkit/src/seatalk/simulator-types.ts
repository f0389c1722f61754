import type { ChatPlatform } from "../chat-platform.ts";

/** How the simulated SeaTalk behaves. The defaults are those of the real one, where they are known. */
export interface SeaTalkSimulatorOptions {
  /** How the bot gets its events. */
  readonly mode: "callback" | "socket";
  readonly port?: number;
  readonly appId?: string;
  readonly appSecret?: string;
  readonly signingSecret?: string;
  /** The name that mentions show. It has a space unless set. */
  readonly botName?: string;
  /** Measures a text's 4,096 in UTF-8 bytes, not code points. */
  readonly strictBytes?: boolean;
  /** Enforces the published limits on calls. Off unless set. */
  readonly rateLimits?: boolean;
  /** Answers a direct text message without a `message_id`. */
  readonly omitMessageIds?: boolean;
  /** A mention in a thread that the bot follows also arrives as a thread event, ahead of the mention. */
  readonly doubleEvents?: boolean;
  /** How long an event waits for its 200 or its ack. 5,000 unless set. */
  readonly answerTimeoutMs?: number;
  /** The pause before each retry of an event, after which it is dropped. 250, 1,000 and 3,000 unless set. */
  readonly retryDelaysMs?: readonly number[];
  /** What a socket is told at registration. It is closed after three intervals without a ping. */
  readonly heartbeatSeconds?: number;
}

/** A call to the REST API. */
export interface SeaTalkCall {
  readonly path: string;
  /** The JSON of a POST, or the query of a GET. */
  readonly body: unknown;
}

/**
 * SeaTalk on loopback. A person's id is their `employee_code`. Events wait until the bot has first
 * connected or given its URL; from then on, one that is not taken is retried and then lost.
 */
export interface SeaTalkSimulator extends ChatPlatform {
  /** The options for `seatalk()`. */
  readonly adapterOptions: {
    readonly appId: string;
    readonly appSecret: string;
    readonly apiRoot: string;
    readonly signingSecret?: string;
    readonly socketUrl?: string;
  };
  /** Delivers any event, in a proper envelope. Returns an id for `acknowledged` and `redeliver`. */
  emit(eventType: string, event: unknown): string;
  /** Delivers the events that `act` causes in reverse. */
  reordered(act: () => void): void;
  /** How many events are neither acknowledged nor given up. */
  pendingEvents(): number;
  /** Sends the portal's challenge to the webhook URL. True if it came back. */
  verifyWebhook(): Promise<boolean>;
  /** Whether a socket is registered. */
  connected(): boolean;
  /** Ends the socket as a second registration would. */
  kick(): void;
  /** Leaves the socket open and stops answering on it. */
  stallSocket(): void;
  /** Cancels every access token ahead of its time. */
  expireTokens(): void;
  /** Ages tokens, messages, typing windows and rate limits. */
  advanceClock(ms: number): void;
  /** Answers the next call to `path` with this, in place of handling it. A string is sent as it is. */
  answerNext(path: string, body: unknown, status?: number, headers?: Readonly<Record<string, string>>): void;
  /** The latest 1,000 calls, oldest first, to one path or to all. */
  calls(path?: string): SeaTalkCall[];
  /** The targets of the mentions that the bot's messages have set off. */
  mentions(): string[];
}
