import { CofferError, isCofferError, type Translated } from "@coffer/agent-registry";
import type { CallScope } from "./rate-limit.ts";

/** What the core should do about a call that failed. */
export type Failure =
  /** Wait this long, then try again. It holds the whole chat unless `holds` says otherwise. */
  | { readonly kind: "wait"; readonly ms: number; readonly holds?: CallScope }
  /** Try again with a growing pause. Any error that is not a `PlatformError` means this. */
  | { readonly kind: "retry" }
  /**
   * The platform will never take this call. If the thread is `gone`, the message goes to its chat instead.
   * If the chat is, as when the bot is blocked or removed, the channel's status says so.
   */
  | { readonly kind: "refused"; readonly gone?: "thread" | "chat" }
  /** The credentials are dead: the channel stops calling, and keeps its outbox. */
  | { readonly kind: "unauthorized" };

/** A failed platform call. Its message reaches logs and status, so it gives the remedy and no secret. */
export class PlatformError extends CofferError {
  override name = "PlatformError";
  readonly failure: Failure;

  /** Give the message in every language if a chat may show it, as when a file is refused. */
  constructor(failure: Failure, message: string | Translated) {
    super("PLATFORM_ERROR", message);
    this.failure = failure;
  }
}

/** For the core's own use: a file that no retry would get through. */
export function refusal(why: string): PlatformError {
  return new PlatformError({ kind: "refused" }, why);
}

/** How the core reads an error from an adapter, whichever copy of this package made it. */
export function failureOf(error: unknown): Failure {
  return isCofferError(error, "PLATFORM_ERROR") ? (error as PlatformError).failure : { kind: "retry" };
}
