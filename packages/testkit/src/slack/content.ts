import { z } from "zod";
import type { BotMessage } from "../chat-platform.ts";
import { Refusal } from "./workspace.ts";

const MOST_BLOCK_CHARACTERS = 13_200;
const MOST_TABLE_CHARACTERS = 10_000;

const style = z
  .partialRecord(z.enum(["bold", "italic", "strike", "code", "underline"]), z.boolean())
  .optional();
const words = z.strictObject({ type: z.literal("text"), text: z.string().min(1), style });
const link = z.strictObject({
  type: z.literal("link"),
  url: z.url().max(3000),
  text: z.string().optional(),
  style,
});
const inline = z.discriminatedUnion("type", [
  words,
  link,
  z.strictObject({ type: z.literal("user"), user_id: z.string(), style }),
  z.strictObject({ type: z.literal("broadcast"), range: z.enum(["here", "channel", "everyone"]), style }),
]);
const border = z.literal([0, 1]).optional();
const section = z.strictObject({ type: z.literal("rich_text_section"), elements: z.array(inline).min(1) });
const part = z.discriminatedUnion("type", [
  section,
  z.strictObject({ type: z.literal("rich_text_quote"), elements: z.array(inline).min(1), border }),
  z.strictObject({
    type: z.literal("rich_text_preformatted"),
    elements: z.array(z.union([words, link])).min(1),
    language: z.string().min(1).optional(),
    border,
  }),
  z.strictObject({
    type: z.literal("rich_text_list"),
    style: z.enum(["bullet", "ordered"]),
    elements: z.array(section).min(1),
    indent: z.int().min(0).max(8).optional(),
    offset: z.int().min(0).optional(),
    border,
  }),
]);
const richText = z.strictObject({ type: z.literal("rich_text"), elements: z.array(part).min(1) });
const textObject = (type: "plain_text" | "mrkdwn", most: number) =>
  z.strictObject({ type: z.literal(type), text: z.string().min(1).max(most), emoji: z.boolean().optional() });
const button = z.strictObject({
  type: z.literal("button"),
  text: textObject("plain_text", 75),
  action_id: z.string().max(255),
  value: z.string().min(1).max(2000),
  style: z.enum(["primary", "danger"]).optional(),
});
const cell = z.union([richText, z.strictObject({ type: z.literal("raw_text"), text: z.string().min(1) })]);
const column = z.strictObject({
  align: z.enum(["left", "center", "right"]).optional(),
  is_wrapped: z.boolean().optional(),
});
const block = z.discriminatedUnion("type", [
  richText,
  z.strictObject({ type: z.literal("divider") }),
  z.strictObject({ type: z.literal("header"), text: textObject("plain_text", 150) }),
  z.strictObject({
    type: z.literal("section"),
    text: z.union([textObject("plain_text", 3000), textObject("mrkdwn", 3000)]),
  }),
  z.strictObject({
    type: z.literal("table"),
    rows: z.array(z.array(cell).min(1).max(20)).min(1).max(100),
    column_settings: z.array(column).max(20).optional(),
  }),
  z.strictObject({
    type: z.literal("actions"),
    elements: z
      .array(button)
      .min(1)
      .max(25)
      .refine((all) => new Set(all.map((one) => one.action_id)).size === all.length, "action_id is repeated"),
  }),
]);
const blockList = z
  .array(block)
  .max(50)
  .refine((all) => all.filter(({ type }) => type === "table").length <= 1, "only_one_table_allowed");

export type Block = z.infer<typeof block>;

/** What a message from the bot shows, and what it sets off. */
export interface Content extends Pick<BotMessage, "text" | "buttons"> {
  readonly blocks: readonly Block[];
  readonly mentions: readonly string[];
  readonly links: readonly string[];
}

/** Checks a message as Slack does. With blocks, `text` is not shown, but its mentions and links still count. */
export function readContent(text: string, rawBlocks: unknown = []): Content {
  const { data: blocks, error } = blockList.safeParse(rawBlocks);
  if (error) throw new Refusal("invalid_blocks", { errors: [z.prettifyError(error)] });
  if (blocks.length === 0 && !text.trim()) throw new Refusal("no_text");
  // How Slack counts towards this limit is not published, so the markup counts too.
  const content = blocks.filter(({ type }) => type !== "actions");
  if (JSON.stringify(content).length > MOST_BLOCK_CHARACTERS) throw new Refusal("msg_blocks_too_long");

  const reader = new Reader();
  const fallback = reader.markup(text);
  const shown = content.map((one) => reader.block(one)).join("\n");
  const buttons = blocks
    .flatMap((one) => (one.type === "actions" ? one.elements : []))
    .map(({ text: label, value }) => ({ label: unescaped(label.text), value }));
  const { mentions, links } = reader;
  return { text: blocks.length > 0 ? shown : fallback, buttons, blocks, mentions, links };
}

class Reader {
  readonly mentions: string[] = [];
  readonly links: string[] = [];

  markup(text: string): string {
    for (const [, target = ""] of text.matchAll(/<([!@][^|>]+)/g)) this.mentions.push(target);
    for (const [, url = ""] of text.matchAll(/<(https?:[^|>]+)/g)) this.links.push(url);
    return unescaped(text.replace(/<(?:[^|>]*\|)?([^>]*)>/g, "$1"));
  }

  block(one: Block): string {
    switch (one.type) {
      case "rich_text":
        return one.elements.map((element) => this.#part(element)).join("\n");
      case "header":
      case "section":
        return one.text.type === "mrkdwn" ? this.markup(one.text.text) : unescaped(one.text.text);
      case "table": {
        const cells = one.rows.map((row) => row.map((it) => ("text" in it ? it.text : this.block(it))));
        if (cells.flat().join("").length > MOST_TABLE_CHARACTERS) throw new Refusal("invalid_blocks");
        return cells.map((row) => row.join(" | ")).join("\n");
      }
      default:
        return "";
    }
  }

  #part(one: z.infer<typeof part>): string {
    if (one.type !== "rich_text_list") return one.elements.map((element) => this.#inline(element)).join("");
    const { indent = 0, offset = 0 } = one;
    const marker = (index: number): string => (one.style === "bullet" ? "•" : `${offset + index + 1}.`);
    return one.elements
      .map((item, index) => `${"  ".repeat(indent)}${marker(index)} ${this.#part(item)}`)
      .join("\n");
  }

  #inline(one: z.infer<typeof inline>): string {
    if (one.type === "text") return one.text;
    if (one.type === "link") {
      this.links.push(one.url);
      return one.text ?? one.url;
    }
    const target = one.type === "user" ? `@${one.user_id}` : `!${one.range}`;
    this.mentions.push(target);
    return target;
  }
}

function unescaped(text: string): string {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}
