import type { ChatKind } from "./envelope.ts";

/** The calls that the core paces. Messages, buttons and files are all `send`; closing buttons is `edit`. */
export type Operation = "send" | "edit" | "typing";

/** A set of calls that share one budget, or are held by one refusal. */
export interface CallScope {
  /** Each chat by itself, its threads together, or the whole channel. */
  readonly per: "chat" | "channel";
  /** All of them unless set. */
  readonly operations?: readonly Operation[];
  /** Both kinds unless set. */
  readonly chatKind?: ChatKind;
}

/** At most `calls` in any window of `windowMs`. They may come in one burst. */
export interface RateLimit extends CallScope {
  readonly calls: number;
  readonly windowMs: number;
}
