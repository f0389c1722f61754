import { type Button, type RichText, toMarkdown } from "@coffer/channel-core";

const MAX_CONTENT = 2000;
const BUTTONS_PER_ROW = 5;
export const MAX_BUTTONS = 5 * BUTTONS_PER_ROW;

export const FLAGS = { noPreviews: 1 << 2, onlyForSender: 1 << 6, silent: 1 << 12 };
/** For every send and every edit: unless told otherwise, Discord pings whoever the text names. */
export const QUIET = { allowed_mentions: { parse: [] }, flags: FLAGS.noPreviews };

/** In a link's label Discord shows a backslash instead of heeding it, and takes no address. */
const UNFIT_FOR_LABEL = /[\\`*_~|[\]<>]|&#?\w+;|:\/\//;

/** The text in Discord's Markdown, which has no tables and three levels of heading. */
export function render(text: RichText): string {
  const spelledOut = new Set(
    text.spans.flatMap((span) =>
      span.type === "link" && UNFIT_FOR_LABEL.test(text.text.slice(span.start, span.end)) ? span.url : [],
    ),
  );
  return toMarkdown(text, {
    maxHeading: 3,
    tables: false,
    rules: false,
    longFences: false,
    keepsIndent: true,
    linkable: (url) => url.startsWith("http") && !spelledOut.has(url),
  });
}

export function fits(text: RichText): boolean {
  return text.text.length <= MAX_CONTENT && render(text).length <= MAX_CONTENT;
}

/** The `components` of a message. */
export function buttonRows(buttons: readonly Button[]): object[] {
  const all = buttons.map(({ label, value }) => ({ type: 2, style: 2, label, custom_id: value }));
  return Array.from({ length: Math.ceil(all.length / BUTTONS_PER_ROW) }, (_, row) => ({
    type: 1,
    components: all.slice(row * BUTTONS_PER_ROW, (row + 1) * BUTTONS_PER_ROW),
  }));
}
