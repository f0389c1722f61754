import { type Address, type Button, type RichText, toMarkdown } from "@coffer/channel-core";

export const MAX_BUTTONS = 20;
/** Feishu limits a card by its bytes alone. This keeps one readable on a phone; its library cuts at 3,500. */
const MAX_CHARACTERS = 4000;
/** Of the 30 KB that a request may have, the rest is for the buttons and the card around them. */
const MAX_TEXT_BYTES = 16_000;
const MAX_TABLES = 4;
const SUMMARY_CHARACTERS = 60;
const NAMES_SOMEONE = /<(at|person)\b/i;

/** A link to anything but the web has the whole card refused. */
const DIALECT = { escape: "entity", linkable: (url: string) => /^https?:/.test(url) } as const;

function render(text: RichText): string {
  const markdown = toMarkdown(text, DIALECT);
  if (!NAMES_SOMEONE.test(markdown)) return markdown;
  // The tag is in code, where nothing can be escaped and Feishu does not promise to ignore it.
  return toMarkdown({ text: text.text, spans: text.spans.filter(({ type }) => type === "link") }, DIALECT);
}

export function fits(text: RichText): boolean {
  if (text.text.length > MAX_CHARACTERS) return false;
  if ((text.blocks ?? []).filter(({ type }) => type === "table").length > MAX_TABLES) return false;
  // A card travels as JSON inside JSON.
  return Buffer.byteLength(JSON.stringify(JSON.stringify(render(text)))) <= MAX_TEXT_BYTES;
}

/** Every text goes as a card: a text message previews its links, and can be edited only 20 times. */
export function card(to: Address, text: RichText, buttons: readonly Button[]): object {
  const columns = buttons.map((one) => ({ tag: "column", width: "auto", elements: [button(to, one)] }));
  const row = columns.length > 0 ? [{ tag: "column_set", flex_mode: "flow", columns }] : [];
  return {
    schema: "2.0",
    config: { update_multi: true, width_mode: "fill", summary: { content: summaryOf(text) } },
    body: { elements: [{ tag: "markdown", content: render(text) }, ...row] },
  };
}

/** A tap names neither its thread nor the kind of its chat, so the button carries both. */
function button({ chatKind, threadId }: Address, { label, value }: Button): object {
  const behaviors = [{ type: "callback", value: { tap: value, chatKind, threadId } }];
  return { tag: "button", text: { tag: "plain_text", content: label }, behaviors };
}

/** What a notification and the list of chats show. */
function summaryOf({ text }: RichText): string {
  return [...text.replace(/\s+/g, " ").replaceAll("<", "‹")]
    .slice(0, SUMMARY_CHARACTERS)
    .join("")
    .toWellFormed();
}
