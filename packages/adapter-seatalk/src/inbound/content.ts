import type { AttachmentRef, ContentKind, MessageContent, Quote } from "@coffer/channel-core";
import { type Message, message as messageShape } from "./shapes.ts";

/** SeaTalk has no captions: the text for a file or a forward follows as a message of its own. */
const CAPTION_WAIT_MS = 1500;
/** SeaTalk nests forwards three deep. */
const MAX_FORWARD_DEPTH = 10;
const UNREADABLE: Readonly<Record<string, ContentKind>> = {
  audio: "voice note",
  gif: "GIF",
  link: "link card",
  interactive_message: "card",
};

type Material = Omit<Quote, "kind" | "ref">;

/** What the sender of a message gave, with any mention still in it. */
export function contentOf(message: Message): MessageContent {
  const quotes: Quote[] = [
    ...(message.quoted_message_id ? [{ kind: "reply", ref: message.quoted_message_id } as const] : []),
    ...forwarded(message, 1).map((item) => ({ kind: "forward", ...item }) as const),
  ];
  const content = { text: textOf(message), ...(quotes.length > 0 && { quotes }) };
  const attachment = attachmentOf(message);
  if (attachment) return { ...content, attachments: [attachment], more: { waitMs: CAPTION_WAIT_MS } };
  if (quotes.some((quote) => quote.kind === "forward"))
    return { ...content, more: { waitMs: CAPTION_WAIT_MS } };
  return message.tag === "text" ? content : { ...content, unreadable: nameOf(message) };
}

/** A fetched message as one quote, with any history in it written out. */
export function quoteOf(message: Message): Material {
  const items = forwarded(message, 1);
  if (items.length === 0) return materialOf(message);
  const lines = items.map(({ author, text = "[file]" }) => (author ? `${author}: ${text}` : text));
  return { text: lines.join("\n"), attachments: items.flatMap((item) => item.attachments ?? []) };
}

function forwarded(message: Message, depth: number): Material[] {
  const history = message.combined_forwarded_chat_history ?? message.combined_forwarded_message_history;
  return (history?.content ?? []).flatMap((entry) => {
    const item = messageShape.safeParse(entry).data;
    if (!item || depth > MAX_FORWARD_DEPTH) return [{ text: "[a message that could not be read]" }];
    const inner = forwarded(item, depth + 1);
    return inner.length > 0 ? inner : [materialOf(item)];
  });
}

function materialOf(message: Message): Material {
  const author = message.sender?.email || message.sender?.employee_code;
  const attachment = attachmentOf(message);
  const card = (message.interactive_message?.elements ?? []).flatMap(
    ({ title, description }) => title?.text ?? description?.text ?? [],
  );
  return {
    ...(author && { author }),
    ...(attachment
      ? { attachments: [attachment] }
      : { text: textOf(message) || card.join("\n") || `[${nameOf(message)}]` }),
  };
}

function textOf({ text }: Message): string {
  return text?.content || text?.plain_text || "";
}

function attachmentOf({ tag, image, video, file }: Message): AttachmentRef | undefined {
  const media = tag === "image" ? image : tag === "video" ? video : tag === "file" ? file : undefined;
  return media?.content ? { ref: media.content, ...(media.filename && { name: media.filename }) } : undefined;
}

function nameOf({ tag }: Message): string {
  return Object.hasOwn(UNREADABLE, tag) ? String(UNREADABLE[tag]) : tag.replaceAll("_", " ") || "message";
}
