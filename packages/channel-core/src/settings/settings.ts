import type { Language, Logger, Requester, TurnOrigin } from "@coffer/agent-registry";
import type { ChannelAdapter } from "../adapter/channel-adapter.ts";
import type { Messages } from "../messages/english.ts";
import type { Person } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import type { Agents } from "./agents.ts";
import type { Emitter } from "./events.ts";

/** Turns a voice note into text. What it throws is shown to the sender. */
export type Transcriber = (
  audio: { readonly name: string | undefined; readonly content: Uint8Array },
  signal: AbortSignal,
) => Promise<string>;

/** A prompt that is about to reach an agent: as a turn, or as steering for one that runs. */
export interface PromptDetails {
  readonly prompt: string;
  readonly agent: string;
  readonly model: string | undefined;
  readonly origin: TurnOrigin;
  readonly requester: Requester;
}

type HookAnswer = { readonly refuse: string } | { readonly prompt: string } | undefined;

/** Refuses a prompt with a reason for the chat, replaces it, or returns nothing to let it through. */
export type BeforeTurn = (details: PromptDetails) => HookAnswer | Promise<HookAnswer>;

/** Who may be a channel's member with no code, and what any of its members may use. */
export interface MemberOptions {
  /** Admitted in their private chat when they first write, and for as long as they are listed. */
  readonly senders?: readonly string[];
  /** All the agents unless set. */
  readonly agents?: readonly string[];
  /** Any model unless set. The first stands in for an agent's default that is not among them. */
  readonly models?: readonly string[];
  /** For each member, on each UTC day. A turn that starts below it may finish. */
  readonly dailyTokens?: number;
}

/** How one channel is set up. It is the same on every instance, and holds no state of the channel. */
export interface ChannelSettings {
  readonly name: string;
  readonly adapter: ChannelAdapter;
  readonly defaultAgent: string | undefined;
  readonly pacing: boolean;
  readonly store: Store;
  readonly agents: Agents;
  readonly workspace: string;
  /** Where copies of files wait to be sent. */
  readonly spool: string;
  /** For short-lived files that no agent may change, which rules out the default spool. */
  readonly scratch: string;
  /** Real paths. */
  readonly repositories: readonly string[];
  readonly transcriber: Transcriber | undefined;
  readonly beforeTurn: BeforeTurn | undefined;
  /** Those who are members with no code. */
  readonly listedSenders: ReadonlySet<string>;
  /** Set in the settings for a member. */
  readonly limits?: Pick<MemberOptions, "models" | "dailyTokens">;
  readonly language: Language;
  readonly messages: Messages;
  readonly logger: Logger;
  readonly events: Emitter;
  inLanguage(language: Language): ChannelSettings;
  /** The same settings, in that person's language, and for a member with their own workspace, agents and limits. */
  forPerson(person: Person): ChannelSettings;
  /** Makes outside text storable and blanks secrets out of it. */
  clean(text: string): string;
  redact(text: string): string;
  /** An error's message, cleaned. */
  describe(error: unknown): string;
  /** Logs a failure that nobody is waiting to hear of. */
  report(what: string, error: unknown, level?: "warn" | "error"): void;
}
