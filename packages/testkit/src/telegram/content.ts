import type { BotMessage } from "../chat-platform.ts";
import { visibleText } from "./markup.ts";
import { type Entity, type Fields, violation } from "./wire.ts";

/** A message's text, as Telegram keeps it. */
export interface Content {
  readonly text: string;
  /** Equal for two contents that look the same, styling included. */
  readonly look: string;
  /** What Telegram changed without telling the bot. */
  readonly damage?: string;
}

const MAX_RAW_BYTES = 32_768;
const MAX_RICH_CHARACTERS = 32_768;
const MAX_ENTITIES = 100;
const MAX_ENTITY_BYTES = 9_500;
const ENTITY_OVERHEAD_BYTES = 12;
const ENTITY_TYPES = new Set(
  `mention hashtag cashtag bot_command url email phone_number bold italic underline strikethrough spoiler
  blockquote expandable_blockquote code pre text_link text_mention custom_emoji date_time`.split(/\s+/),
);

/** Checks and cleans the `text` or `caption` of a call. */
export function readText(fields: Fields, field: "text" | "caption"): Content {
  const raw = String(fields[field] ?? "");
  if (raw === "" && field === "text") throw violation("message text is empty");
  if (!raw.isWellFormed()) throw violation("text must be encoded in UTF-8");
  if (Buffer.byteLength(raw) > MAX_RAW_BYTES) throw violation("text is too long");

  const parseMode = fields.parse_mode ? String(fields.parse_mode) : undefined;
  const given = fields[field === "text" ? "entities" : "caption_entities"] as Entity[] | undefined;
  const entities = parseMode ? [] : (given ?? []);
  const damage = checkEntities(raw, entities);
  const text = clean(parseMode ? visibleText(raw, parseMode) : raw, entities[0]?.offset);

  if (text.trim() === "" && field === "text") throw violation("text must be non-empty");
  const limit = field === "text" ? 4096 : 1024;
  if (text.length > limit && [...text].length > limit) {
    throw violation(field === "text" ? "message is too long" : "message caption is too long");
  }
  const styling = entities.length > 0 ? JSON.stringify(entities) : "";
  return { text, look: parseMode && raw.trim() !== text ? raw.trim() : text + styling, damage };
}

/** Checks a `rich_message`. Markdown is kept as written; HTML and blocks are reduced to their words. */
export function readRichMessage(fields: Fields): Content {
  const { markdown, html, blocks } = (fields.rich_message ?? {}) as Fields;
  if ([markdown, html, blocks].filter((form) => form !== undefined).length !== 1) {
    throw violation("exactly one of markdown, html and blocks must be specified");
  }
  const text = blocks ? wordsOf(blocks) : String(markdown ?? String(html).replace(/<[^<>]*>/g, ""));
  if (text.trim() === "") throw violation("text must be non-empty");
  if ([...text].length > MAX_RICH_CHARACTERS) throw violation("message is too long");
  return { text, look: JSON.stringify(fields.rich_message) };
}

/** Checks an inline keyboard and lists its buttons in reading order. */
export function readButtons(fields: Fields): BotMessage["buttons"] {
  const rows = (fields.reply_markup as { inline_keyboard?: Fields[][] } | undefined)?.inline_keyboard ?? [];
  const buttons = rows.flat();
  if (buttons.length > 100 || rows.some((row) => row.length > 8)) throw violation("reply markup is too long");
  return buttons.map((button) => {
    const value = String(button.callback_data ?? button.url ?? "");
    if (!button.text) throw violation("can't parse inline keyboard button: text is empty");
    if (!String(button.text).isWellFormed()) throw violation("button text must be encoded in UTF-8");
    if (!button.url && (value === "" || Buffer.byteLength(value) > 64))
      throw violation("BUTTON_DATA_INVALID");
    return { label: String(button.text), value };
  });
}

function wordsOf(node: unknown): string {
  if (typeof node !== "object" || node === null) return typeof node === "string" ? node : "";
  if (Array.isArray(node)) return node.map(wordsOf).join("");
  const { text, blocks, items, cells, type } = node as Fields;
  return wordsOf([text, blocks, items, cells]) + (type === "paragraph" || type === "pre" ? "\n" : "");
}

/** Leading space that an entity covers is kept, as in a code block that starts indented. */
function clean(text: string, firstEntityAt = Number.POSITIVE_INFINITY): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the ones that Telegram replaces
  const spaced = text.replaceAll("\r", "").replace(/[\x00-\x09\x0b-\x1f]/g, " ");
  let end = spaced.length;
  while (spaced[end - 1] === " " || spaced[end - 1] === "\n") end--;
  return spaced.slice(Math.min(Math.max(spaced.search(/[^ \n]/), 0), firstEntityAt), end);
}

function checkEntities(text: string, entities: readonly Entity[]): string | undefined {
  let bytes = 0;
  for (const { type, offset, length, url } of entities) {
    if (!ENTITY_TYPES.has(type)) throw violation("can't parse MessageEntity: Unsupported type specified");
    const end = offset + length;
    if (!(offset >= 0 && length >= 0 && end <= text.length)) {
      throw violation(`entity beginning at UTF-16 offset ${offset} ends after the end of the text`);
    }
    if ([offset, end].some((index) => (text.codePointAt(index - 1) ?? 0) > 0xffff)) {
      throw violation(`entity beginning at UTF-16 offset ${offset} splits a UTF-16 symbol`);
    }
    if (type === "text_link" && !isLinkTarget(url ?? "")) {
      throw violation(`entity URL '${url}' is invalid: Wrong HTTP URL`);
    }
    bytes += ENTITY_OVERHEAD_BYTES + Buffer.byteLength(url ?? "");
  }
  if (bytes > MAX_ENTITY_BYTES) throw violation("ENTITIES_TOO_LONG");
  if (entities.length > MAX_ENTITIES) return `only ${MAX_ENTITIES} of ${entities.length} entities apply`;
  const clash = entities.find((outer, at) => entities.slice(at + 1).some((inner) => clashes(outer, inner)));
  return clash && `the ${clash.type} entity at offset ${clash.offset} breaks the rules of nesting`;
}

function isLinkTarget(url: string): boolean {
  if (/^tg:/i.test(url)) return true;
  const [, host, port] = /^(?:https?:\/\/)?(?:[^/?#]*@)?([^/?#:]*)(?::(\d+))?(?:[/?#]|$)/i.exec(url) ?? [];
  if (port !== undefined && !(Number(port) >= 1 && Number(port) <= 65_535)) return false;
  return host !== undefined && host !== "." && host.includes(".") && !/[\s"<>[\\\]^`{|}]/.test(host);
}

function clashes(a: Entity, b: Entity): boolean {
  const [aEnd, bEnd] = [a.offset + a.length, b.offset + b.length];
  if (aEnd <= b.offset || bEnd <= a.offset) return false;
  const holds = (outer: Entity, inner: Entity): boolean => {
    if (inner.offset < outer.offset || inner.offset + inner.length > outer.offset + outer.length)
      return false;
    if (outer.type === "code" || outer.type === "pre") return false;
    if (inner.type === "code" || inner.type === "pre") return outer.type.endsWith("blockquote");
    return outer.type !== inner.type || !(outer.type === "text_link" || outer.type === "blockquote");
  };
  return !holds(a, b) && !holds(b, a);
}
