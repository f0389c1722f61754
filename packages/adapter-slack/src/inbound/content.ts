import type { AttachmentRef, MessageContent, Quote } from "@coffer/channel-core";
import type { Message, SlackFile } from "./shapes.ts";

/** What a person put in a message, with any mention of the bot taken out. */
export function contentOf(message: Message, botUserId: string): MessageContent {
  const { files = [], attachments = [] } = message;
  const voice = files.find(({ subtype }) => subtype === "slack_audio");
  const typed = (message.text ?? "").replace(mentionOf(botUserId), "");
  const forwards = attachments.filter(({ is_share, is_msg_unfurl }) => is_share || is_msg_unfurl);
  const pasted = attachments.filter((one) => !forwards.includes(one)).map(({ blocks }) => blocks);
  const tables = findAll([message.blocks, pasted], "table").map(textOfBlocks);
  const own = material(
    [withEmoji(fromMarkup(typed), message.blocks), ...tables],
    files.filter((one) => one !== voice),
  );
  const quotes = forwards.map(
    (forward): Quote => ({
      kind: "forward",
      ...(forward.author_name && { author: forward.author_name }),
      ...material([fromMarkup(forward.text ?? forward.fallback ?? "")], forward.files),
    }),
  );
  return {
    ...own,
    ...(quotes.length > 0 && { quotes }),
    ...(voice && { audio: attachmentOf(voice), unreadable: "voice note" }),
  };
}

/** Anyone's message as quoted material. An app's words are in its blocks and attachments, with a summary in `text`. */
export function quoteOf(message: Message): Omit<Quote, "kind" | "ref"> {
  const { bot_id, blocks, text = "", attachments = [], files } = message;
  const body = (bot_id && textOfBlocks(blocks)) || withEmoji(fromMarkup(text), blocks);
  const attached = attachments.map(
    (one) =>
      textOfBlocks(one.blocks) ||
      fromMarkup([one.title, one.text ?? one.fallback].filter(Boolean).join("\n")),
  );
  return material([body, ...attached], files);
}

/** Slack's escaped text as it was typed. */
export function fromMarkup(text: string): string {
  return text
    .replace(/<([^<>|]*)(?:\|([^<>]*))?>/g, (_all, target: string, label?: string) => {
      if (/^[@#]/.test(target)) return target[0] + (label || target.slice(1));
      if (target.startsWith("!")) return label ?? `@${target.slice(1)}`;
      // The client links whatever looks like an address, such as main.py, and keeps the typed words as the label.
      if (!label || target === label || target.replace(/^\w+:(\/\/)?/, "") === label) return label || target;
      return `${label} (${target})`;
    })
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
}

/** Matches the bot's mentions, with the comma or colon that follows one at the start. */
export function mentionOf(botUserId: string): RegExp {
  const mention = `<@${botUserId}(?:\\|[^>]*)?>`;
  return new RegExp(`^\\s*${mention}(?:[,:](?=\\s|$))?\\s*| ?${mention}`, "g");
}

/** A file that is only linked, as from Google Drive, cannot be fetched, so its address joins the text. */
function material(
  texts: readonly string[],
  files: readonly SlackFile[] = [],
): Pick<MessageContent, "text" | "attachments"> {
  const links = files.filter(({ is_external }) => is_external).map(({ url_private }) => url_private);
  const attachments = files.filter(({ is_external }) => !is_external).map(attachmentOf);
  return {
    text: [...texts, ...links].filter(Boolean).join("\n\n"),
    ...(attachments.length > 0 && { attachments }),
  };
}

function attachmentOf(file: SlackFile): AttachmentRef {
  const { name, size } = file;
  return {
    ref: JSON.parse(JSON.stringify(file)),
    ...(name && { name }),
    ...(size !== undefined && { bytes: size }),
  };
}

type Node = Record<string, unknown>;

function findAll(blocks: unknown, type: string): Node[] {
  if (Array.isArray(blocks)) return blocks.flatMap((one) => findAll(one, type));
  const node: Node = Object(blocks);
  if (node.type === type) return [node];
  return node.elements ? findAll(node.elements, type) : [];
}

/** `text` has every emoji by name. Only the blocks say which character it was. */
function withEmoji(text: string, blocks: unknown): string {
  const characters = new Map(findAll(blocks, "emoji").map((emoji) => [nameOf(emoji), characterOf(emoji)]));
  if (characters.size === 0) return text;
  return text.replace(/:[\w+'-]+:(?::skin-tone-\d:)?/g, (name) => characters.get(name) ?? name);
}

function nameOf({ name, skin_tone }: Node): string {
  return skin_tone ? `:${name}::skin-tone-${skin_tone}:` : `:${name}:`;
}

function characterOf(emoji: Node): string {
  const code = String(emoji.unicode);
  if (!/^[\da-f]{2,5}(-[\da-f]{2,5})*$/.test(code)) return nameOf(emoji);
  return String.fromCodePoint(...code.split("-").map((hex) => Number.parseInt(hex, 16)));
}

function textOfBlocks(blocks: unknown): string {
  if (Array.isArray(blocks)) return blocks.map(textOfBlocks).filter(Boolean).join("\n");
  if (typeof blocks !== "object" || blocks === null) return "";
  const node = blocks as Node;
  const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  switch (node.type) {
    case "actions":
      return "";
    case "emoji":
      return characterOf(node);
    case "mrkdwn":
      return fromMarkup(String(node.text));
    case "table":
      return list(node.rows)
        .map((row) => list(row).map(textOfBlocks).join(" | "))
        .join("\n");
    case "rich_text_section":
    case "rich_text_quote":
    case "rich_text_preformatted":
      return list(node.elements).map(textOfBlocks).join("");
    default: {
      const words = node.text ?? node.url;
      return typeof words === "string" ? words : textOfBlocks([words, node.fields, node.elements]);
    }
  }
}
