import { randomInt } from "node:crypto";
import { bareWord, parseCommand } from "../commands/parse.ts";
import type { PairingCode } from "../store/records.ts";
import { digest } from "../support/digest.ts";

// No 0, O, 1, I or L.
const ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const LENGTH = 8;
const CODE = new RegExp(`^[0-9A-Z]{${LENGTH}}$`);
const LONGEST_ATTEMPT = 100;

export function newCode(): string {
  return Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
}

export function hashCode(channel: string, code: string): string {
  return digest(`${channel}\n${code}`);
}

/** A code from the first release has no id of its own. */
export function idOfCode({ id, expiresAt }: PairingCode): string {
  return id ?? expiresAt.toString(36);
}

/** The code that a message offers, bare or after `/pair` or `/start`, if it looks like one. */
export function offeredCode(text: string, prefix: string | undefined): string | undefined {
  if (text.length > LONGEST_ATTEMPT) return undefined;
  const command = parseCommand(text, prefix);
  if (command && command.name !== "pair" && command.name !== "start") return undefined;
  const code = bareWord(command?.argument ?? text)
    .replace(/[\s\p{Pd}]/gu, "")
    .toUpperCase();
  return CODE.test(code) ? code : undefined;
}
