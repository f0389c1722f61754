import createMarkdownIt, { type Token } from "markdown-it";
import { z } from "zod";
import { type Fields, violation } from "./tenant.ts";

const MOST_ELEMENTS = 200;
const TABLES = { perElement: 4, perCard: 5 };

const plainText = z.strictObject({ tag: z.literal("plain_text"), content: z.string().max(100) });
const markdown = z.strictObject({ tag: z.literal("markdown"), content: z.string() });
const button = z.strictObject({
  tag: z.literal("button"),
  type: z.enum(["default", "primary", "danger"]).optional(),
  text: plainText,
  behaviors: z.tuple([
    z.strictObject({ type: z.literal("callback"), value: z.record(z.string(), z.json()) }),
  ]),
});
const columnSet = z.strictObject({
  tag: z.literal("column_set"),
  flex_mode: z.enum(["none", "stretch", "flow", "bisect", "trisect"]).optional(),
  columns: z.array(
    z.strictObject({
      tag: z.literal("column"),
      width: z.enum(["auto", "weighted"]).optional(),
      elements: z.array(z.discriminatedUnion("tag", [markdown, button])),
    }),
  ),
});
/** The part of card JSON 2.0 that is simulated. Like the real one, it refuses a property that it does not know. */
const card = z.strictObject({
  schema: z.literal("2.0"),
  config: z
    .strictObject({
      update_multi: z.literal(true).optional(),
      width_mode: z.enum(["default", "compact", "fill"]).optional(),
      summary: z.strictObject({ content: z.string() }).optional(),
    })
    .optional(),
  body: z.strictObject({ elements: z.array(z.discriminatedUnion("tag", [markdown, button, columnSet])) }),
});

/** A card as its reader sees it. */
export interface ShownCard {
  readonly text: string;
  readonly buttons: readonly { readonly label: string; readonly value: Fields }[];
  readonly updatable: boolean;
  readonly pings: readonly string[];
}

const parser = createMarkdownIt({ html: true }).disable("html_block");
parser.validateLink = () => true;

/** Throws Feishu's refusal for a card that breaks a rule. */
export function showCard(content: unknown): ShownCard {
  const { data, error } = card.safeParse(content);
  if (!data) throw violation(230099, `Failed to create card content: ${z.prettifyError(error)}`);
  if ((JSON.stringify(data).match(/"tag":/g)?.length ?? 0) > MOST_ELEMENTS)
    throw violation(230099, "Failed to create card content, ext=ErrCode: 11310; element exceeds the limit");
  const elements = data.body.elements.flatMap((one) =>
    one.tag === "column_set" ? one.columns.flatMap((column) => column.elements) : one,
  );
  const sources = elements.flatMap((one) => (one.tag === "markdown" ? one.content : []));
  const texts = sources.map((source) => parser.parse(source, {}));
  const tables = texts.map((tokens) => tokens.filter(({ type }) => type === "table_open").length);
  if (
    Math.max(...tables) > TABLES.perElement ||
    tables.reduce((sum, count) => sum + count, 0) > TABLES.perCard
  )
    throw violation(
      230099,
      "Failed to create card content, ext=ErrCode: 11310; card table number over limit",
    );
  return {
    text: texts.map((tokens) => visibleText(tokens).trimEnd()).join("\n"),
    buttons: elements.flatMap((one) =>
      one.tag === "button" ? { label: one.text.content, value: one.behaviors[0].value } : [],
    ),
    updatable: data.config?.update_multi === true,
    pings: sources.flatMap(mentionsIn),
  };
}

/** Nothing says that a mention in code is spared, so here it is not. */
export function mentionsIn(source: string): string[] {
  return source.match(/<at\s[^>]*>/gi) ?? [];
}

function visibleText(tokens: readonly Token[]): string {
  return tokens.map(visibleToken).join("").replaceAll("\u00a0", " ");
}

function visibleToken(token: Token): string {
  if (token.type === "image") throw violation(230099, "Failed to create card content: invalid image keys");
  if (token.type === "link_open" && !/^https?:\/\//.test(String(token.attrGet("href"))))
    throw violation(230001, "Your request contains an invalid request parameter: invalid href");
  if (token.children) return visibleText(token.children);
  if (token.type === "html_inline") return "";
  if (token.type === "list_item_open") return token.info ? `${token.info}. ` : "• ";
  if (token.type === "fence" || token.type === "code_block") return `${token.content}\n`;
  if (/^(paragraph|heading|table)_close$/.test(token.type)) return token.hidden ? "\n" : "\n\n";
  if (/^(softbreak|hardbreak|tr_close)$/.test(token.type)) return "\n";
  return /^t[hd]_close$/.test(token.type) ? "\t" : token.content;
}
