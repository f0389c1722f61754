import type { AttachmentRef, ContentKind } from "@coffer/channel-core";
import { entitiesOf, isLiteral, spellOut } from "./entities.ts";
import { richMedia, richText } from "./rich-message.ts";
import { sharedThingIn } from "./shared-things.ts";
import type { Content, Media, Message } from "./update-schema.ts";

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
} satisfies Record<string, ContentKind>);

const COMMAND_FOR = /^(\s*[/／][\w-]+)@(\w+)(?=\s|$)/;
const MENTION = /(?<![\w/@.-])@(\w+)(?![\w/]) ?/g;
const OPENING_MENTION = /^@(\w+)(?![\w/])/;
/** What is left of "@bot, …" ahead of the words. */
const AFTER_MENTION = /^\s*(?:[,:](?!\S)|[，：])?\s*/;

/** All that a reader sees in a message and can be put in words. */
export function textOf(content: Content, rewrite: (prose: string) => string = (prose) => prose): string {
  const words = content.rich_message
    ? rewrite(richText(content.rich_message.blocks))
    : spellOut(content, rewrite);
  const buttons = content.reply_markup?.inline_keyboard.flat() ?? [];
  const links = buttons.flatMap(({ text, url }) => (url ? `[Button: ${text} (${url})]` : []));
  // A preview can be of a page that the text does not name.
  const preview = content.link_preview_options?.url;
  if (preview && !words.includes(preview.replace(/^https?:\/\/|\/$/g, "")))
    links.push(`[Preview: ${preview}]`);
  return [words, sharedThingIn(content), ...links].filter(Boolean).join("\n");
}

/** The names, in lower case, by which a message may be calling on a bot. */
export function namesIn({ text, caption, chat, forward_origin }: Message): string[] {
  const words = forward_origin ? "" : (text ?? caption ?? "");
  const mentions = chat.type === "private" ? [OPENING_MENTION.exec(words)] : [...words.matchAll(MENTION)];
  return [COMMAND_FOR.exec(words)?.[2], ...mentions.map((match) => match?.[1])].flatMap(
    (name) => name?.toLowerCase() ?? [],
  );
}

/** Whether a message begins with someone's name, as one does that is meant for them. */
export function opensWithMention(content: Content): boolean {
  const opening = entitiesOf(content).filter((entity) => entity.offset === 0);
  if (opening.some((entity) => entity.type === "text_mention")) return true;
  return !opening.some(isLiteral) && OPENING_MENTION.test(content.text ?? content.caption ?? "");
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

  const words = inGroup ? textOf(content, withoutMentions) : withoutMentions(textOf(content));
  const text = words.replace(COMMAND_FOR, (match, command, name) => {
    namesOther = !isMe(name);
    return cut(match, name, command);
  });
  if (!namesMe) {
    return { text, namesOther, namesMe: entitiesOf(content).some((entity) => entity.user?.id === me.id) };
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
  const name = UNREADABLE.find(([key]) => content[key])?.[1];
  return name && !sharedThingIn(content) ? name : undefined;
}

/** A message's voice note, which Telegram's apps record as Opus in an Ogg file. */
export function voiceOf({ voice }: Content): AttachmentRef | undefined {
  return voice && { ref: voice.file_id, name: "voice.ogg", bytes: voice.file_size };
}

function fileOf({ photo, document, animation, video, audio }: Media): AttachmentRef[] {
  // A photo's sizes come smallest first, and Telegram has made each a JPEG.
  const file = document ?? animation ?? video ?? audio ?? photo?.at(-1);
  if (!file) return [];
  const name = file.file_name ?? (animation || video ? "video.mp4" : photo && "photo.jpg");
  return [{ ref: file.file_id, name, bytes: file.file_size }];
}
