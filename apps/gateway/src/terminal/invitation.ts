import type { Pairing } from "@coffer/admin-api/client";
import { renderUnicodeCompact } from "uqr";
import { colourful, inert, localTime, paint } from "./output.ts";

const WHITE_ON_BLACK = "\x1b[97;40m";
const RESET = "\x1b[0m";

/** How to use a pairing code, with a QR code if it has a link and this is a terminal. */
export function invitation(channel: string, { code, expires_at, link }: Pairing): string {
  return [
    `To pair ${channel}, send its bot this code: ${paint("bold", code)}`,
    ...(link ? [`Or open ${paint("cyan", inert(link))}`] : []),
    ...(link && process.stdout.isTTY ? ["", qrCode(link), ""] : []),
    paint("dim", `It works once, until ${localTime(expires_at)}. Whoever sends it can drive your agents.`),
  ].join("\n");
}

function qrCode(link: string): string {
  // Fixed colours, since some scanners cannot read the inverse that a light theme would show.
  return renderUnicodeCompact(link, { border: 2 })
    .split("\n")
    .map((line) => (colourful ? WHITE_ON_BLACK + line + RESET : line))
    .join("\n");
}
