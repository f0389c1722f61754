import type { Person, SayOptions } from "../chat-platform.ts";
import { type Entity, type Fields, type User, unixTime } from "./wire.ts";
import type { World } from "./world.ts";

const MAX_TEXT = 4096;
const MAX_CAPTION = 1024;
const MARKED = /(?<![\w/@<>])(?:\/\w{1,64}(?:@\w{3,32})?(?![\w/<>])|@\w{3,32}(?!\w))/g;

/** A person, as the Bot API shows them. */
export function userOf(person: Person): User {
  return {
    id: Number(person.id),
    is_bot: false,
    first_name: person.name ?? "User",
    language_code: person.language,
  };
}

/** The messages that a client makes of what a person sends: a long text in parts, files as an album. */
export function compose(world: World, text: string, { files = [], forwardedFrom }: SayOptions): Fields[] {
  const isCaption = files.length > 0 && text.length <= MAX_CAPTION;
  const media_group_id = files.length > 1 ? String(world.files.size + 1) : undefined;
  const messages: Fields[] = files.map((file, index) => ({
    ...attach(world, file),
    media_group_id,
    ...(isCaption && index === 0 && text && { caption: text, caption_entities: detect(text) }),
  }));
  if (!isCaption) messages.push(...cut(text).map((part) => ({ text: part, entities: detect(part) })));
  if (!forwardedFrom) return messages;
  const forward_origin = { type: "user", date: unixTime(), sender_user: userOf(forwardedFrom) };
  return messages.map((message) => ({ ...message, forward_origin }));
}

/** Addresses a group message to the bot: a command gets its name, and other text a mention. */
export function addressTo(bot: User, text: string): string {
  const command = /^\/\w+(@\w+)?(?=\s|$)/.exec(text);
  if (!command) return `@${bot.username} ${text}`.trimEnd();
  return command[1] ? text : `${command[0]}@${bot.username}${text.slice(command[0].length)}`;
}

/** Keeps a file for the bot to fetch, and returns the fields that describe it. */
export function storeFile(world: World, content: Uint8Array): Fields {
  const file_id = `file-${world.files.size + 1}`;
  world.files.set(file_id, content);
  return { file_id, file_unique_id: `unique-${file_id}`, file_size: content.length };
}

function attach(world: World, file: NonNullable<SayOptions["files"]>[number]): Fields {
  if (!file.picture) return { document: { ...storeFile(world, file.content), file_name: file.name } };
  const thumbnail = { ...storeFile(world, Buffer.from("thumbnail")), width: 90, height: 60 };
  return { photo: [thumbnail, { ...storeFile(world, file.content), width: 1280, height: 853 }] };
}

/** As the desktop app does: at the last line break past the middle of the limit, or else at the limit. */
function cut(text: string): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest.length > MAX_TEXT) {
    const lineBreak = rest.lastIndexOf("\n", MAX_TEXT);
    const splitsPair = (rest.codePointAt(MAX_TEXT - 1) ?? 0) > 0xffff;
    const atLine = lineBreak > MAX_TEXT / 2;
    const end = atLine ? lineBreak : MAX_TEXT - (splitsPair ? 1 : 0);
    parts.push(rest.slice(0, end));
    rest = rest.slice(atLine ? end + 1 : end);
  }
  return [...parts, rest];
}

function detect(text: string): Entity[] | undefined {
  const entities = Array.from(text.matchAll(MARKED), ({ 0: token, index }) => ({
    type: token.startsWith("/") ? "bot_command" : "mention",
    offset: index,
    length: token.length,
  }));
  return entities.length > 0 ? entities : undefined;
}
