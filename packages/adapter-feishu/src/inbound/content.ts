import type { AttachmentRef, MessageContent } from "@coffer/channel-core";
import { parseJson } from "@coffer/http";
import { z } from "zod";

/** A message's own part, from an event or from the API. */
export interface Body {
  readonly id: string;
  readonly type: string;
  readonly content: string;
}

/** What to write for each placeholder, such as `@_user_1`. An empty name takes the mention out. */
export type Names = ReadonlyMap<string, string>;

const UNREADABLE: Readonly<Record<string, string>> = {
  sticker: "sticker",
  folder: "folder",
  location: "location",
  share_chat: "group card",
  share_user: "contact card",
  vote: "poll",
  todo: "task",
  hongbao: "red packet",
};

const word = z.string().catch("");
const element = z.object({
  tag: word,
  text: word,
  href: word,
  user_id: word,
  user_name: word,
  language: word,
  emoji_type: word,
  image_key: word,
  file_key: word,
  file_name: word,
});
const anyContent = element.extend({ title: word, content: z.array(z.array(element)).catch([]) });
type Element = z.infer<typeof element>;

/** Reads a message of any type but a merged forward, whose parts are not in it. */
export function readContent({ id, type, content }: Body, names: Names): MessageContent {
  const json = parseJson(content);
  const fields = anyContent.safeParse(json).data;
  if (!fields) return { text: "", unreadable: "message" };
  switch (type) {
    case "text":
      return { text: withNames(fields.text, names) };
    case "post": {
      const lines = fields.content.map((line) => line.map((one) => textOf(one, names)).join(""));
      const attachments = fields.content.flat().flatMap((one) => fileOf(id, one));
      const text = withNames([fields.title, ...lines].join("\n"), names).trim();
      return { text, ...(attachments.length > 0 && { attachments }) };
    }
    case "image":
    case "file":
    case "media":
      return { text: "", attachments: fileOf(id, fields) };
    case "audio":
      return {
        text: "",
        audio: fileOf(id, { ...fields, file_name: "voice.ogg" })[0],
        unreadable: "voice note",
      };
    // People cannot write a card, only pass one on.
    case "interactive":
      return { text: "", quotes: [{ kind: "forward", text: withNames(cardText(json).join("\n"), names) }] };
    default:
      return { text: "", unreadable: UNREADABLE[type] ?? "message" };
  }
}

function withNames(text: string, names: Names): string {
  return text.replace(/(@_(?:user_\d+|all\b))([ \t]*)/g, (typed, key: string, space: string) => {
    const name = key === "@_all" ? "all" : names.get(key);
    return name === undefined ? typed : name && `@${name}${space}`;
  });
}

function textOf(
  { tag, text, href, user_id, user_name, language, emoji_type }: Element,
  names: Names,
): string {
  if (tag === "at") return names.has(user_id) ? user_id : `@${user_name || user_id}`;
  if (tag === "a") return !href || text === href ? text : `[${text}](${href})`;
  if (tag === "code_block") return `\`\`\`${language.toLowerCase()}\n${text.replace(/\n$/, "")}\n\`\`\``;
  if (tag === "emotion") return `:${emoji_type}:`;
  return tag === "hr" ? "---" : text;
}

/** A video has both keys, and its `image_key` is only its cover. */
function fileOf(messageId: string, { file_key, image_key, file_name }: Element): AttachmentRef[] {
  if (!file_key && !image_key) return [];
  const ref = { messageId, key: file_key || image_key, type: file_key ? "file" : "image" };
  return [{ ref, ...(file_name && { name: file_name }) }];
}

/** Cards nest in many ways, but their words are always under these keys. A button's value is not shown. */
function cardText(node: unknown, key = ""): string[] {
  if (typeof node === "string") {
    const text = node.replace(/&#(\d{2,3});/g, (_, code) => String.fromCharCode(Number(code)));
    return text && /^(title|text|content)$/.test(key) ? [text] : [];
  }
  if (typeof node !== "object" || node === null || /^(config|behaviors|value)$/.test(key)) return [];
  return Object.entries(node).flatMap(([name, child]) => cardText(child, name));
}
