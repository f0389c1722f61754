import { isUtf8 } from "node:buffer";
import { extname } from "node:path";
import {
  type Button,
  type OutgoingFile,
  PlatformError,
  plainText,
  type RichText,
  type Translated,
} from "@coffer/channel-core";
import { render } from "./render.ts";

/** SeaTalk's limit is 4,096, in characters by some accounts and in bytes by others. */
const MAX_TEXT_BYTES = 3900;
const MAX_CARD_TEXT = 1000;
const OWN_ROW_BUTTONS = 5;
const SHARED_ROWS = 3;
const MAX_FILE_NAME = 100;
/** Base64 makes these 10 bytes and 5 MB. */
const MIN_UPLOAD_BYTES = 7;
export const MAX_UPLOAD_BYTES = 3_750_000;
export const MAX_BUTTONS: number = OWN_ROW_BUTTONS + SHARED_ROWS * 3;

export function fitsMessage(text: RichText): boolean {
  return text.text.length <= MAX_TEXT_BYTES && Buffer.byteLength(render(text).content) <= MAX_TEXT_BYTES;
}

export function fitsCard(text: RichText): boolean {
  return text.text.length <= MAX_CARD_TEXT && render(text).content.length <= MAX_CARD_TEXT;
}

export function textMessage(text: RichText): object {
  return { tag: "text", text: render(text) };
}

/** A shared row cuts labels short, so buttons share one only when the card has no more rows of one. */
export function cardMessage(text: RichText, buttons: readonly Button[]): { interactive_message: object } {
  const { format, content } = render(text);
  const all = buttons.map(({ label, value }) => ({ button_type: "callback", text: label, value }));
  const elements: object[] = [
    { element_type: "description", description: { format, text: content } },
    ...all.splice(0, OWN_ROW_BUTTONS).map((button) => ({ element_type: "button", button })),
  ];
  for (let rows = SHARED_ROWS; all.length > 0; rows--) {
    elements.push({
      element_type: "button_group",
      button_group: all.splice(0, Math.ceil(all.length / rows)),
    });
  }
  return { interactive_message: { elements } };
}

export function fileMessage(file: OutgoingFile): object {
  const bytes = Buffer.from(file.content.buffer, file.content.byteOffset, file.content.length);
  if (bytes.length < MIN_UPLOAD_BYTES)
    return textMessage(plainText(writtenOut(file.name, bytes)[file.language ?? "en"]));
  if (bytes.length > MAX_UPLOAD_BYTES) {
    throw new PlatformError(
      { kind: "refused" },
      {
        en: `SeaTalk takes files of up to 3.75 MB, and this one has ${bytes.length} bytes.`,
        zh: `SeaTalk 只接受 3.75 MB 以内的文件，而这个文件有 ${bytes.length} 字节。`,
      },
    );
  }
  const content = bytes.toString("base64");
  const isWebp = bytes.toString("latin1", 0, 4) === "RIFF";
  return file.image && !isWebp
    ? { tag: "image", image: { content } }
    : { tag: "file", file: { filename: fileName(file.name, bytes), content } };
}

function writtenOut(name: string, bytes: Buffer): Translated {
  const exact = isUtf8(bytes) ? JSON.stringify(bytes.toString()) : `0x${bytes.toString("hex")}`;
  return {
    en: `${name} is too small to send as a file on SeaTalk. It ${bytes.length > 0 ? `holds ${exact}` : "is empty"}.`,
    zh: `${name} 太小，无法在 SeaTalk 上作为文件发送。${bytes.length > 0 ? `它的内容是 ${exact}` : "它是空的"}。`,
  };
}

/** SeaTalk wants an extension, within its 100 characters. */
function fileName(name: string, bytes: Buffer): string {
  const own = /^\.[^.]{1,20}$/.exec(extname(name))?.[0];
  const extension = own ?? (isUtf8(bytes) ? ".txt" : ".bin");
  const stem = own ? name.slice(0, -own.length) : name;
  return stem.slice(0, MAX_FILE_NAME - extension.length).toWellFormed() + extension;
}
