import type { AttachmentRef } from "@coffer/channel-core";
import { richMedia, richText } from "./rich-message.ts";
import type { Content, Media } from "./update-schema.ts";

/** This bot's account. */
export interface Me {
  readonly id: number;
  readonly username: string;
}

// A venue also has a location, so it comes first.
const UNREADABLE = Object.entries({
  voice: "voice note",
  video_note: "video note",
  sticker: "sticker",
  venue: "venue",
  location: "location",
  contact: "contact",
  poll: "poll",
  checklist: "checklist",
  dice: "dice roll",
  game: "game",
  story: "story",
  invoice: "invoice",
  paid_media: "paid post",
});

const COMMAND_FOR = /^(\s*[/／][\w-]+)@(\w+)(?=\s|$)/;
const MENTION = /(?<![\w/@.-])@(\w+)(?![\w/]) ?/g;
const OPENING_MENTION = /^@(\w+)(?![\w/])/;
/** What is left of "@bot, …" ahead of the words. */
const AFTER_MENTION = /^\s*(?:[,:](?!\S)|[，：])?\s*/;

/** A message's words, with the target of each link that hides behind a label. */
export function textOf(content: Content): string {
  return content.rich_message ? richText(content.rich_message.blocks) : spellOut(content, (prose) => prose);
}

/**
 * What the sender typed, less the ways in which it addresses this bot. A private chat needs no mention, so
 * there the bot's name within the text, as in a pasted log, is part of it.
 */
export function typedText(
  content: Content,
  me: Me,
  inGroup: boolean,
): { text: string; namesMe: boolean; namesOther: boolean } {
  const isMe = (name: string): boolean => name.toLowerCase() === me.username.toLowerCase();
  let namesMe = false;
  let namesOther = false;
  const cut = (match: string, name: string, kept = ""): string => {
    if (!isMe(name)) return match;
    namesMe = true;
    return kept;
  };
  const withoutMentions = (prose: string): string =>
    prose.replace(inGroup ? MENTION : OPENING_MENTION, (match, name) => cut(match, name));

  const words =
    inGroup && !content.rich_message ? spellOut(content, withoutMentions) : withoutMentions(textOf(content));
  const text = words.replace(COMMAND_FOR, (match, command, name) => {
    namesOther = !isMe(name);
    return cut(match, name, command);
  });
  if (!namesMe) {
    const entities = content.entities ?? content.caption_entities;
    return { text, namesOther, namesMe: entities?.some((entity) => entity.user?.id === me.id) ?? false };
  }
  return { text: text.replace(AFTER_MENTION, ""), namesMe, namesOther };
}

/** The files that a message carries, as references. */
export function attachmentsOf(content: Content): AttachmentRef[] | undefined {
  const found = [content, ...richMedia(content.rich_message?.blocks)].flatMap(fileOf);
  return found.length > 0 ? found : undefined;
}

/** The owner's word for content that is neither text nor a file. */
export function unreadableIn(content: Content): string | undefined {
  return UNREADABLE.find(([key]) => content[key])?.[1];
}

function fileOf({ photo, document, animation, video, audio }: Media): AttachmentRef[] {
  // A photo's sizes come smallest first, and Telegram has made each a JPEG.
  const file = document ?? animation ?? video ?? audio ?? photo?.at(-1);
  if (!file) return [];
  const name = file.file_name ?? (animation || video ? "video.mp4" : photo && "photo.jpg");
  return [{ ref: file.file_id, name, bytes: file.file_size }];
}

/** Passes the stretches outside code through `rewrite`. */
function spellOut(content: Content, rewrite: (prose: string) => string): string {
  const source = content.text ?? content.caption ?? "";
  let result = "";
  let done = 0;
  for (const { type, offset, length, url } of content.entities ?? content.caption_entities ?? []) {
    if (offset < done || !(type === "code" || type === "pre" || url)) continue;
    const covered = source.slice(offset, offset + length);
    result += rewrite(source.slice(done, offset)) + covered + (url && url !== covered ? ` (${url})` : "");
    done = offset + length;
  }
  return result + rewrite(source.slice(done));
}
