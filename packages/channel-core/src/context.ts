import type { AgentRegistry, Logger } from "@coffer/agent-registry";
import type { ChannelAdapter } from "./adapter/channel-adapter.ts";
import type { Journal } from "./channel/journal.ts";
import type { CommandTable } from "./commands/table.ts";
import type { Outbox } from "./delivery/outbox.ts";
import type { Roster } from "./intake/roster.ts";
import type { Messages } from "./messages.ts";
import type { Store } from "./store/store.ts";
import type { Emitter } from "./support/emitter.ts";
import type { Serial } from "./support/serial.ts";
import type { BackgroundWork } from "./turns/background-work.ts";

/** What all channels of one switchboard share. */
export interface Services {
  readonly store: Store;
  readonly agents: AgentRegistry;
  readonly workspace: string;
  readonly commands: CommandTable;
  readonly messages: Messages;
  readonly logger: Logger;
  readonly events: Emitter;
  /** Makes outside text storable and blanks secrets out of it. */
  clean(text: string): string;
  redact(text: string): string;
  /** An error's message, cleaned. */
  describe(error: unknown): string;
}

/** One channel's settings, on any instance. */
export interface ChannelContext extends Services {
  readonly name: string;
  readonly adapter: ChannelAdapter;
  readonly defaultAgent: string | undefined;
  readonly pacing: boolean;
}

/** What exists only while this instance holds the channel. */
export interface HeldContext extends ChannelContext {
  readonly journal: Journal;
  readonly roster: Roster;
  readonly outbox: Outbox;
  readonly background: BackgroundWork;
  /** Keyed by peer id: whatever concerns one peer is decided one commit at a time. */
  readonly decisions: Serial;
  /** The peers whose decision is a command, the one kind that may be waiting for an agent. */
  readonly commanding: Set<string>;
  /** False while the channel is disabled or stopping: queued turns then stay queued. */
  mayStartTurns(): boolean;
}
