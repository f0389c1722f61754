import type { RichText } from "../text/rich-text.ts";

/** The platform's id for a sent message. */
export type MessageRef = string;

/** One message, already cut to fit. */
export interface OutgoingMessage {
  readonly text: RichText;
  /** Deliver it without a notification sound, where the platform can. */
  readonly silent?: boolean;
  /**
   * The same on every retry of this message, after a restart too, and on no other. It has at most 25 letters,
   * digits, `-` and `_`. Pass it to a platform that drops a repeat.
   */
  readonly key?: string;
}
