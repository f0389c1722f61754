import type { ChatPlatform, Person, Place } from "../chat-platform.ts";

/** The permissions that the simulator enforces. */
export type Permission =
  "VIEW_CHANNEL" | "SEND_MESSAGES" | "SEND_MESSAGES_IN_THREADS" | "ATTACH_FILES" | "READ_MESSAGE_HISTORY";

/** How the simulated Discord behaves. The defaults are those of the real one, where they are known. */
export interface DiscordSimulatorOptions {
  readonly port?: number;
  /** The portal's switch for the Message Content intent. On unless set. */
  readonly messageContent?: boolean;
  /** What the bot's role lacks in its one server. Null if it has joined no server. */
  readonly missingPermissions?: readonly Permission[] | null;
  /** The portal's Interactions Endpoint URL. With one, no tap comes over the socket. */
  readonly interactionsUrl?: string;
  /** Allows five sends in five seconds to each channel, and lists a call past that as a violation. */
  readonly rateLimits?: boolean;
  /** 41,250 unless set. */
  readonly heartbeatMs?: number;
  /** How many of the day's 1,000 identifies are left. One more resets the token. */
  readonly identifiesLeft?: number;
  /** False keeps no call log, which saves memory under load. */
  readonly logCalls?: boolean;
}

/** A call to the REST API. */
export interface DiscordCall {
  /** Such as `POST /channels/:id/messages`. */
  readonly route: string;
  /** The JSON, or the query of a GET. */
  readonly body: Readonly<Record<string, unknown>>;
}

/**
 * Discord on loopback, with one bot and one server. A group is a text channel. A private chat has an id of
 * its own on the wire, and goes by the person's id here. A stand-in is a webhook.
 *
 * Events wait until the bot first connects. From then on a session keeps them for a minute after its socket is
 * lost, and later they are only in history. Discord has no acknowledgement, so `acknowledged` says that a
 * heartbeat or a resume has named the event's sequence, or that the bot has read a missed message from history.
 */
export interface DiscordSimulator extends ChatPlatform {
  /** The options for `discord()`. */
  readonly adapterOptions: { readonly token: string; readonly apiRoot: string };
  readonly botId: string;
  /** The role that Discord made for the bot. It has the bot's name, so people mention it by mistake. */
  readonly botRoleId: string;
  /** The id on the wire of a person's private chat. */
  privateChatId(person: Person): string;
  createGroup(options?: { readonly forum?: boolean }): string;
  createThread(group: string, options?: { readonly private?: boolean }): string;
  setThreadState(thread: string, state: "archived" | "locked" | "deleted"): void;
  blockBot(person: Person): void;
  /** Posts a message with these fields of the API's; the others are filled in. */
  sendRaw(person: Person, fields: Readonly<Record<string, unknown>>, place?: Place): string;
  /** Picks a registered slash command, and fills in its first option. Returns the interaction's id. */
  useCommand(person: Person, name: string, text?: string, place?: Place): string;
  /** The bot's answer to each tap and slash command, oldest first. Null while the person is still waiting. */
  interactionAnswers(): (Readonly<Record<string, unknown>> | null)[];
  /** The mentions that the bot's messages and edits have set off, and the links that were previewed. */
  pings(): string[];
  previews(): string[];

  /** Whether a session has a socket. */
  connected(): boolean;
  /** How many sessions were started, and how many times one was resumed. */
  sessions(): { readonly identified: number; readonly resumed: number };
  /** Cuts the socket and forgets the session, as a long gap does. */
  expireSession(): void;
  closeSocket(code: number): void;
  /** Sends opcode 7, as Discord does every few hours. */
  requestReconnect(): void;
  /** Leaves the socket open and stops answering on it. */
  stallSocket(): void;
  /** Delivers the events that `act` causes in reverse. */
  reordered(act: () => void): void;
  /** Ages sessions, nonces, attachment links, interactions and rate limits. */
  advanceClock(ms: number): void;
  /** Answers the next call to `route` with this, in place of handling it. A string is sent as it is. */
  answerNext(route: string, body: unknown, status?: number, headers?: Readonly<Record<string, string>>): void;
  /** The calls that bore the right token, oldest first, to one route or to all. */
  calls(route?: string): DiscordCall[];
}
