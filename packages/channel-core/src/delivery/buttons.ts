import type { Button } from "../adapter/capabilities.ts";
import { excerpt } from "../support/clean.ts";
import { digest } from "../support/digest.ts";

const PREFIX = "coffer:";
const KINDS = ["request", "command", "queue"] as const;
const VALUE_BYTES = 64;
const LABEL_CHARACTERS = 40;

/** What a button stands for. Anyone can forge one, so it carries no authority of its own. */
export interface Tap {
  readonly kind: "request" | "command" | "queue";
  /** The id of the request or the queued turn, or the tag of the peer that the command was offered to. */
  readonly target: string;
  readonly choice: string;
}

export function isOwnTap(value: string): boolean {
  return value.startsWith(PREFIX);
}

/** No button where the value would be too long for a platform. */
export function buttonFor(label: string, { kind, target, choice }: Tap): Button[] {
  const value = `${PREFIX}${kind[0]}:${target}:${choice}`;
  return Buffer.byteLength(value) > VALUE_BYTES
    ? []
    : [{ label: excerpt(label, LABEL_CHARACTERS) || "…", value }];
}

export function parseTap(value: string): Tap | undefined {
  const [, kind, target, choice] = /^([rcq]):([^:]+):(.*)$/s.exec(value.slice(PREFIX.length)) ?? [];
  if (target === undefined || choice === undefined) return undefined;
  return { kind: KINDS.find((one) => one[0] === kind) ?? "command", target, choice };
}

/** Tells apart the pickers of two owners who share a group, and those whose choices belong to one agent. */
export function pickerTag(peerId: string, agentKey?: string): string {
  return peerId.slice(-6) + (agentKey === undefined ? "" : digest(agentKey).slice(0, 4));
}
