import type { RichText } from "../text/rich-text.ts";
import type { Buttons, Editing, Files, Menu, Quotes, Setup, Typing, Webhook } from "./capabilities.ts";
import type { Address } from "./envelope.ts";
import type { AdapterHost } from "./host.ts";
import type { MessageRef, OutgoingMessage } from "./outgoing-message.ts";
import type { RateLimit } from "./rate-limit.ts";

/**
 * The code that speaks one platform. It never retries, paces or splits: it throws a `PlatformError`
 * and the core does the rest. Every optional member has a fallback in the core.
 */
export interface ChannelAdapter {
  /**
   * Receives events until `signal` aborts, then resolves with nothing left running. If it throws, the
   * error shows in the channel's status and it is called again, after the pause that the failure asks for.
   */
  listen(host: AdapterHost, signal: AbortSignal): Promise<void>;
  send(to: Address, message: OutgoingMessage, signal: AbortSignal): Promise<MessageRef | undefined>;
  /** Whether this can go as one message, by every limit that the platform has. */
  fits(text: RichText): boolean;

  readonly rateLimits?: readonly RateLimit[];
  /** The platform drops events that nobody takes, so after a gap the owners are asked to send again. */
  readonly dropsMissedEvents?: boolean;
  /** Another program shares the bot, so commands that Coffer does not know are passed without a hint. */
  readonly sharesBot?: boolean;
  /** What the app lets people type in place of `/`, such as `!`. Both are read, and hints use this one. */
  readonly commandPrefix?: string;
  /** In a group's thread where an owner has a conversation, their messages count without a mention. */
  readonly followsThreads?: boolean;
  /** Ids that many people share, such as every anonymous admin's. They never pair and never pass the gate. */
  readonly standInSenders?: readonly string[];
  /**
   * For an adapter that other code hands events to, and that cannot have them delivered again. It is called
   * as the switchboard starts, on every instance. Until `signal` aborts, this host waits out a database
   * outage where the one given to `listen` would reject, and passes everything while the channel is disabled.
   */
  attach?(host: AdapterHost, signal: AbortSignal): void;

  readonly editing?: Editing;
  readonly buttons?: Buttons;
  readonly typing?: Typing;
  readonly files?: Files;
  readonly quotes?: Quotes;
  readonly menu?: Menu;
  readonly webhook?: Webhook;
  readonly setup?: Setup;
}
