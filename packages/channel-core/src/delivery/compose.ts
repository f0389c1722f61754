import type { Button } from "../adapter/capabilities.ts";
import type { ChannelAdapter } from "../adapter/channel-adapter.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { OutboxContent } from "../store/records.ts";
import { parseMarkdown } from "../text/parse-markdown.ts";
import { plainText, type RichText } from "../text/rich-text.ts";
import { splitText } from "../text/split-text.ts";

const REPLY_FILE = "reply.md";
const BEGINNING_CHARACTERS = 3000;

interface MessageOptions {
  readonly silent?: boolean;
  readonly buttons?: readonly Button[];
}

export function takesButtons(adapter: ChannelAdapter, buttons: readonly unknown[]): boolean {
  return buttons.length > 0 && buttons.length <= (adapter.buttons?.max ?? 0);
}

/** Messages that belong together make one sound at most. */
export function quieten(contents: readonly OutboxContent[], firstToo = false): OutboxContent[] {
  return contents.map((content, index) => (firstToo || index > 0 ? { ...content, silent: true } : content));
}

/** Cuts a text into messages that fit, of which only the first makes a sound. Buttons go on the last, if the adapter takes that many. */
export function composeMessages(
  adapter: ChannelAdapter,
  text: RichText,
  { silent, buttons = [] }: MessageOptions = {},
): OutboxContent[] {
  const offered = takesButtons(adapter, buttons);
  const fits = (part: RichText): boolean =>
    adapter.fits(part) && (!offered || (adapter.buttons?.fits?.(part) ?? true));
  return splitText(text, fits).map((part, index, parts) => ({
    type: "message",
    text: part,
    ...((silent || index > 0) && { silent: true }),
    ...(offered && index === parts.length - 1 && { buttons }),
  }));
}

/** Something in the bot's own voice: plain text, whatever it quotes. */
export function composeNotice(
  { adapter, clean }: Pick<ChannelSettings, "adapter" | "clean">,
  text: string,
  options?: MessageOptions,
): OutboxContent[] {
  return composeMessages(adapter, plainText(clean(text)), options);
}

/** Markdown that is already clean. A very long one goes as its beginning and a file, where files can be sent. */
export function composeReply(
  adapter: ChannelAdapter,
  markdown: string,
  buttons?: readonly Button[],
): OutboxContent[] {
  const files =
    markdown.length > LIMITS.inlineReplyCharacters ? asTextFiles(adapter, REPLY_FILE, markdown) : [];
  if (files.length === 0) return composeMessages(adapter, parseMarkdown(markdown), { buttons });
  const lineEnd = markdown.lastIndexOf("\n", BEGINNING_CHARACTERS);
  const beginning = markdown.slice(0, lineEnd > BEGINNING_CHARACTERS / 2 ? lineEnd : BEGINNING_CHARACTERS);
  return quieten([...composeMessages(adapter, parseMarkdown(`${beginning.toWellFormed()}\n…`)), ...files]);
}

/** One file, or several where the platform's size limit demands. None without the capability. */
export function asTextFiles({ files }: ChannelAdapter, name: string, text: string): OutboxContent[] {
  if (!files) return [];
  const pieces: string[] = [];
  const room = new Uint8Array(Math.min(files.maxUploadBytes, Buffer.byteLength(text)));
  for (let rest = text; rest; ) {
    const { read } = new TextEncoder().encodeInto(rest, room);
    if (read === 0) return [];
    pieces.push(rest.slice(0, read));
    rest = rest.slice(read);
  }
  return pieces.map((piece, index) => ({
    type: "text-file",
    name: pieces.length > 1 ? `${index + 1}-${name}` : name,
    text: piece,
  }));
}
