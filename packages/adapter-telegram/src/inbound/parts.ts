import type { MessageContent } from "@coffer/channel-core";

type More = NonNullable<MessageContent["more"]>;

/** The parts of an album, and messages that are forwarded together, come well within this of each other. */
export const BURST_MS = 1000;

/** Messages that are forwarded together arrive one by one, with nothing to tie them. */
export const MORE_FORWARDS: More = { waitMs: BURST_MS, group: "forwards" };

const MAX_TEXT = 4096;
/** The desktop app cuts a paste at the best break past the middle of the limit. */
const EARLIEST_CUT = MAX_TEXT / 2;
/** From here on a message is likelier to be a part than a whole, and is worth a longer wait. */
const USUAL_CUT = 3800;
/** Allows for the blank lines and indentation at a cut, which the apps drop. */
const DROPPED_AT_CUT = 32;

/** What may follow a text that is long enough to be one part of a paste. Nothing marks such a part. */
export function restOfPaste(text = ""): More | undefined {
  if (text.length < EARLIEST_CUT) return undefined;
  return {
    waitMs: text.length < USUAL_CUT ? BURST_MS : 2 * BURST_MS,
    separator: isCutInWord(text) ? "" : "\n",
    // An app cuts only what does not fit, so a shorter message than this is one of its own.
    minLength: Math.max(0, MAX_TEXT - DROPPED_AT_CUT - text.length),
  };
}

/** An app cuts at the limit itself only when it finds no break. Anywhere else, a gap went missing at the cut. */
function isCutInWord(part: string): boolean {
  // A cut falls one short where it would split an emoji.
  const limit = /[\u{10000}-\u{10ffff}]/u.test(part.slice(-2)) ? MAX_TEXT - 1 : MAX_TEXT;
  return part.length >= limit && !part.includes("\n");
}
