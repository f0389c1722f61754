import type { ChatPlatform, Person, Place } from "../chat-platform.ts";

/** How the simulated Slack behaves. The defaults are those of the real one, except where they say. */
export interface SlackSimulatorOptions {
  /** How the bot gets its events: over Socket Mode, or as signed requests. */
  readonly mode: "socket" | "events";
  readonly port?: number;
  /** Scopes that the app was installed without. */
  readonly missingScopes?: readonly string[];
  /** The app also subscribes to `app_mention`, so a mention arrives twice. */
  readonly appMentions?: boolean;
  /** Enforces the published limits on calls. Off unless set. */
  readonly rateLimits?: boolean;
  /** The most messages in one page of history, whatever the bot asks for. 999 unless set. */
  readonly pageSize?: number;
  /** How long an event waits to be acknowledged. 3,000 unless set. */
  readonly answerTimeoutMs?: number;
  /** The pause before each retry of an event, after which it is dropped. 100, 1,000 and 5,000 unless set. */
  readonly retryDelaysMs?: readonly number[];
}

/** A call to the Web API. */
export interface SlackCall {
  readonly method: string;
  readonly parameters: Readonly<Record<string, unknown>>;
}

/** What `users.info` says of a person, beyond their name. */
export interface SlackProfile {
  /** A full member unless set. A colleague is in another workspace of the same Enterprise Grid organisation. */
  readonly account?: "guest" | "single-channel guest" | "external" | "colleague";
  readonly locale?: string;
}

/**
 * Slack on loopback, with one app. A person's id is their user id. Their direct conversation is `D` and that
 * id on the wire, and goes by the id alone in this interface. A message's id is its `ts`.
 *
 * Slack's client keeps a leading `/word` for itself, so `say` types it as `!word`. A reply is a message in the
 * thread of the one that it answers. Events wait until the bot has first connected or given its URL. From then
 * on, one that is not taken is retried, and is then only in the history.
 */
export interface SlackSimulator extends ChatPlatform {
  /** The options for `slack()`. */
  readonly adapterOptions: {
    readonly botToken: string;
    readonly apiRoot: string;
    readonly appToken?: string;
    readonly signingSecret?: string;
  };
  readonly botUserId: string;
  setProfile(person: Person, profile: SlackProfile): void;
  /** Posts a message with these fields. Its type, channel, `ts` and user are filled in. */
  sendRaw(person: Person, fields: Readonly<Record<string, unknown>>, place?: Place): string;
  /** Runs the app's registered command, with `text` after it. Returns an id for `acknowledged`. */
  slashCommand(person: Person, text: string, place?: Pick<Place, "group">): string;
  /** What `act` posts is in the history, but its events never arrive. */
  withoutEvents(act: () => void): void;
  /** Delivers the events that `act` causes in reverse. */
  reordered(act: () => void): void;
  /** Takes the bot out of a group. */
  removeBot(group: string): void;
  /** How many events are neither acknowledged nor given up. */
  pendingEvents(): number;
  /** Sends Slack's challenge to the webhook URL. True if it came back. */
  verifyWebhook(): Promise<boolean>;
  /** How many sockets are open. */
  socketCount(): number;
  /** Sends each socket a `disconnect` frame, as Slack does every few hours with `refresh_requested`. */
  disconnect(reason: "refresh_requested" | "warning" | "link_disabled"): void;
  /** Leaves the sockets open and stops reading from them. */
  stallSockets(): void;
  /** Answers the next call of `method` with this, in place of handling it. A string is sent as it is. */
  answerNext(
    method: string,
    body: unknown,
    status?: number,
    headers?: Readonly<Record<string, string>>,
  ): void;
  /** The latest 1,000 calls, oldest first, of one method or of all. */
  calls(method?: string): SlackCall[];
  /** Whom the bot's messages have notified, such as `!channel` or `@U123`. */
  mentions(): string[];
  /** The links in the bot's messages that Slack would have fetched for a preview. */
  previews(): string[];
}
