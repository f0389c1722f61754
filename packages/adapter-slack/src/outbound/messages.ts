import type { Address, Button, MessageRef, RateLimit, RichText } from "@coffer/channel-core";
import { z } from "zod";
import type { Client } from "../api/client.ts";
import { type Element, toBlocks } from "./blocks.ts";

/** Slack advises this much for a message, and refuses an edit whose `text` is longer. */
const MAX_CHARACTERS = 4000;
/** Slack refuses blocks at about 13,200 characters, and does not say what it counts. */
const MAX_BLOCK_CHARACTERS = 12_000;
const MAX_TABLE_ROWS = 100;
const BUTTONS_PER_BLOCK = 25;
export const MAX_BUTTONS = 50;
/** Of the 50 that a message holds, two are kept for buttons. */
const MAX_BLOCKS = 48;
/** Fits in 4,000 bytes even if every character must be escaped. */
const NOTIFICATION_CHARACTERS = 750;

export const RATE_LIMITS: readonly RateLimit[] = [
  // About one post a second in a conversation, with short bursts allowed.
  { per: "chat", operations: ["send"], calls: 5, windowMs: 5000 },
  { per: "channel", operations: ["edit"], calls: 50, windowMs: 60_000 },
];

const posted = z.object({ ts: z.string() });

export function fits(text: RichText): boolean {
  if (text.text.length > MAX_CHARACTERS) return false;
  const blocks = toBlocks(text);
  const tables = blocks.filter(({ type }) => type === "table");
  return (
    blocks.length <= MAX_BLOCKS &&
    tables.length <= 1 &&
    tables.every(({ rows }) => (rows as unknown[]).length <= MAX_TABLE_ROWS) &&
    JSON.stringify(blocks).length <= MAX_BLOCK_CHARACTERS
  );
}

export async function post(
  client: Client,
  to: Address,
  text: RichText,
  buttons: readonly Button[],
  signal: AbortSignal,
): Promise<MessageRef> {
  const parameters = {
    channel: to.chatId,
    thread_ts: to.threadId,
    blocks: [...toBlocks(text), ...actionBlocks(buttons)],
    text: notification(text.text),
    parse: "none",
    mrkdwn: false,
    // A preview would have Slack fetch an address that the agent chose.
    unfurl_links: false,
    unfurl_media: false,
  };
  return (await client.read("chat.postMessage", parameters, posted, signal)).ts;
}

/** The new blocks replace all the old ones, and so any buttons. */
export async function update(
  client: Client,
  to: Address,
  ts: MessageRef,
  text: RichText,
  signal: AbortSignal,
): Promise<void> {
  // An edit has no setting against previews, so it holds no link.
  const blocks = JSON.stringify(toBlocks(text), withoutLinks);
  const parameters = { channel: to.chatId, ts, blocks, text: notification(text.text), parse: "none" };
  await client.call("chat.update", parameters, signal);
}

function withoutLinks(_key: string, value: unknown): unknown {
  const { type, text, url, style } = Object(value);
  return type === "link" ? { type: "text", text: text === url ? url : `${text} (${url})`, style } : value;
}

/** What notifications and search show. Slack reads markup here, where `<!channel>` would notify everyone. */
function notification(text: string): string {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  if (Buffer.byteLength(escaped) <= MAX_CHARACTERS) return escaped;
  return notification(`${[...text].slice(0, NOTIFICATION_CHARACTERS).join("")}…`);
}

function actionBlocks(buttons: readonly Button[]): Element[] {
  const elements = buttons.map(({ label, value }, index) => ({
    type: "button",
    text: { type: "plain_text", text: label, emoji: false },
    action_id: `choice-${index}`,
    value,
  }));
  return Array.from({ length: Math.ceil(elements.length / BUTTONS_PER_BLOCK) }, (_, index) => ({
    type: "actions",
    elements: elements.slice(index * BUTTONS_PER_BLOCK, (index + 1) * BUTTONS_PER_BLOCK),
  }));
}
