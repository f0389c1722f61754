import type { Files, OutgoingFile } from "@coffer/channel-core";
import { InputFile } from "grammy";
import { type BotClient, DEADLINE_MS } from "../api/bot-client.ts";
import { isRefusal } from "../api/telegram-error.ts";
import type { SendTo } from "./destination.ts";

const MEGABYTE = 1024 * 1024;
const MAX_PHOTO_BYTES = 10_000_000;
/** The slowest uplink that an upload's deadline allows for: 400 kbit/s. */
const BYTES_PER_MS = 50;

/** Files in both directions. */
export function files(client: BotClient, sendTo: SendTo): Files {
  return {
    maxDownloadBytes: 20 * MEGABYTE,
    maxUploadBytes: 50_000_000,
    download: ({ ref }, signal) => client.download(String(ref), signal),
    send: (to, file, signal) =>
      sendTo(to, async (place) => {
        const where = { ...place, disable_notification: file.silent || undefined };
        const deadlineMs = DEADLINE_MS + file.content.length / BYTES_PER_MS;
        if (mayBePhoto(file)) {
          try {
            await client.call("sendPhoto", { ...where, photo: upload(file) }, signal, deadlineMs);
            return;
          } catch (error) {
            // Too tall, too large or undecodable, or the group forbids photos: a document may still pass.
            if (!isRefusal(error, 400, /photo|image/i)) throw error;
          }
        }
        await client.call("sendDocument", { ...where, document: upload(file) }, signal, deadlineMs);
      }),
  };
}

/** As a photo, a GIF would keep only its first frame. */
function mayBePhoto({ image, content }: OutgoingFile): boolean {
  return (
    image && content.length <= MAX_PHOTO_BYTES && String.fromCharCode(...content.subarray(0, 3)) !== "GIF"
  );
}

/** grammY writes the name into a header as it is. */
function upload({ name, content }: OutgoingFile): InputFile {
  return new InputFile(content, name.replace(/[\p{Cc}";\\]/gu, "_"));
}
