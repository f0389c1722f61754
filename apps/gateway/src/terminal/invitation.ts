import type { OpenCode, Pairing } from "@coffer/admin-api/client";
import { renderUnicodeCompact } from "uqr";
import { colourful, inert, localTime, paint } from "./output.ts";
import { oneLine } from "./table.ts";

const WHITE_ON_BLACK = "\x1b[97;40m";
const RESET = "\x1b[0m";

/** How to use a pairing code, with a QR code if it has a link and this is a terminal. */
export function invitation(channel: string, pairing: Pairing): string {
  const { code, expires_at, link } = pairing;
  return [
    `To pair ${channel}, send its bot this code: ${paint("bold", code)}`,
    ...(link ? [`Or open ${paint("cyan", inert(link))}`] : []),
    ...(link && process.stdout.isTTY ? ["", qrCode(link), ""] : []),
    `Whoever sends it ${effectOf(pairing)}, and can drive your agents${pairing.effect === "adds-member" ? " in a workspace of their own" : ""}.`,
    ...(pairing.effect === "replaces-owner"
      ? [`If the owner sends it, it only adds that chat. To keep both: coffer pair ${channel} --add`]
      : []),
    paint("dim", `It works once, until ${localTime(expires_at)}.`),
  ].join("\n");
}

/** What a code does for someone new, as the end of a sentence about them. */
export function effectOf({ effect, replaces }: OpenCode): string {
  if (effect === "first-owner") return "becomes the first owner";
  if (effect === "adds-member") return "becomes a member";
  if (effect === "adds-owner") return "becomes one more owner";
  if (!replaces) return "becomes the owner";
  const id = replaces.sender_id === null ? `chat ${replaces.chat_id}` : `sender ${replaces.sender_id}`;
  return `replaces ${oneLine(replaces.sender_name ? `${replaces.sender_name} (${id})` : id)} as the owner`;
}

function qrCode(link: string): string {
  // Fixed colours, since some scanners cannot read the inverse that a light theme would show.
  return renderUnicodeCompact(link, { border: 2 })
    .split("\n")
    .map((line) => (colourful ? WHITE_ON_BLACK + line + RESET : line))
    .join("\n");
}
