import type { RichText, Span } from "@coffer/channel-core";
import type { MessageEntity } from "grammy/types";

/** A message's text as the Bot API takes it. Entities need no escaping, so nothing can be read as markup. */
export interface Rendered {
  readonly text: string;
  readonly entities?: MessageEntity[];
}

// At three bytes a unit at most, this also keeps within the limit of 32,768 bytes.
const MAX_LENGTH = 4096;
/** Telegram drops any more in silence. */
const MAX_ENTITIES = 100;
/** `ENTITIES_TOO_LONG` is reported from about 9,500, and each entity has a cost of its own. */
const MAX_ENTITY_BYTES = 8000;
const TAB_WIDTH = 4;
const LINKABLE = /^https?:\/\/[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)+(?::[1-9]\d{0,4})?(?:[/?#]\S*)?$/iu;
/** A bare file name whose extension is also a top-level domain. One with a folder is safe. */
const DOMAIN_LIKE_FILE =
  /(?<=^|[^!-~]|[("'[])[\w.-]+\.(?:md|py|sh|rs|pl|pm|ml|cc|so|tf|mk|zip|mov|java)(?![\w/@-]|\.\w)/g;

/** Text that is put in before the unit at `at`. */
interface Insertion {
  readonly at: number;
  readonly text: string;
}

/** Whether the text can go as one message, with all of its styling. */
export function fits(source: RichText): boolean {
  if (source.text.length > MAX_LENGTH) return false;
  const { text, entities = [] } = render(source);
  if (text.length > MAX_LENGTH || entities.length > MAX_ENTITIES) return false;
  return entities.reduce((bytes, entity) => bytes + extraBytes(entity), 0) <= MAX_ENTITY_BYTES;
}

/** Turns spans into entities, and makes up for what Telegram would refuse or spoil. */
export function render(source: RichText): Rendered {
  const text = source.text.toWellFormed();
  const spans = withFileNamesAsCode(source);
  if (spans.length === 0 && !text.includes("\t")) return { text };

  const insertions = [...writtenOutLinks(source), ...tabPadding(text)].sort((a, b) => a.at - b.at);
  const move = (offset: number): number =>
    insertions.reduce((moved, { at, text }) => (at <= offset ? moved + text.length : moved), offset);
  const entities = spans.flatMap((span) => {
    const offset = move(span.start);
    return entityOf(span, { offset, length: move(span.end) - offset }) ?? [];
  });
  const pieces = insertions.map(
    ({ at, text: added }, index) => text.slice(insertions[index - 1]?.at, at) + added,
  );
  return { text: (pieces.join("") + text.slice(insertions.at(-1)?.at)).replaceAll("\t", " "), entities };
}

/** Telegram would make `setup.py` a link to whoever owns that domain. Code may lie only in a quote. */
function withFileNamesAsCode({ text, spans }: RichText): readonly Span[] {
  if (text.search(DOMAIN_LIKE_FILE) < 0) return spans;
  const names = Array.from(
    text.matchAll(DOMAIN_LIKE_FILE),
    ({ 0: name, index }): Span => ({ type: "code", start: index, end: index + name.length }),
  ).filter(({ start, end }) =>
    spans.every(
      (span) =>
        span.end <= start ||
        end <= span.start ||
        (span.type === "quote" && span.start <= start && end <= span.end),
    ),
  );
  return [...spans, ...names].sort((a, b) => a.start - b.start);
}

function entityOf(span: Span, range: { offset: number; length: number }): MessageEntity | undefined {
  switch (span.type) {
    case "link":
      return isLinkable(span.url) ? { type: "text_link", ...range, url: span.url.toWellFormed() } : undefined;
    case "pre":
      return { type: "pre", ...range, language: span.language?.toWellFormed() };
    case "quote":
      return { type: "blockquote", ...range };
    default:
      return { type: span.type, ...range };
  }
}

/** One link to a host with no dot, such as `localhost`, would have the whole message refused. */
function isLinkable(url: string): boolean {
  return LINKABLE.test(url) && URL.canParse(url);
}

function writtenOutLinks({ text, spans }: RichText): Insertion[] {
  return spans.flatMap((span) => {
    if (span.type !== "link" || isLinkable(span.url)) return [];
    const target = span.url.replace(/^mailto:/i, "").toWellFormed();
    return text.slice(span.start, span.end).includes(target) ? [] : [{ at: span.end, text: ` (${target})` }];
  });
}

/** Telegram shows a tab as one space, which would flatten indented code. */
function tabPadding(text: string): Insertion[] {
  let column = 0;
  let counted = 0;
  return Array.from(text.matchAll(/[\t\n]/g)).flatMap(({ 0: character, index }) => {
    column = character === "\n" ? 0 : column + index - counted;
    counted = index + 1;
    if (character === "\n") return [];
    const width = TAB_WIDTH - (column % TAB_WIDTH);
    column += width;
    return [{ at: index + 1, text: " ".repeat(width - 1) }];
  });
}

function extraBytes(entity: MessageEntity): number {
  if (entity.type === "text_link") return Buffer.byteLength(entity.url);
  return entity.type === "pre" ? Buffer.byteLength(entity.language ?? "") : 0;
}
