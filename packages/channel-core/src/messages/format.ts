/** Spells a built-in command as the owner types it, which an embedder or a platform may have changed. */
export type CommandSpelling = (name: string) => string;

export const line = (...fields: (string | false | undefined)[]): string => fields.filter(Boolean).join(" · ");

export const lines = (...rows: (string | false | undefined)[]): string => rows.filter(Boolean).join("\n");

export const mark = (current: boolean): string => (current ? "●" : "○");

export const megabytes = (bytes: number): string => `${Number((bytes / 1024 / 1024).toFixed(1))} MB`;

export const percent = (fraction: number): string => `${Math.round(fraction * 100)}%`;

export const dollars = (amount: number): string => `$${amount.toFixed(amount < 0.1 ? 4 : 2)}`;

/** 999, 1.2k or 1.0M. */
export function abbreviated(amount: number): string {
  if (amount < 1000) return `${amount}`;
  return amount < 999_950 ? `${(amount / 1e3).toFixed(1)}k` : `${(amount / 1e6).toFixed(1)}M`;
}

/** A length of time in its two largest units, given a language's marks for them. */
export function duration(ms: number, units: { s: string; m: string; h: string; d: string }): string {
  if (ms < 59_950) return `${(Math.max(ms, 0) / 1000).toFixed(1)}${units.s}`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes < 60) return `${minutes}${units.m} ${seconds % 60}${units.s}`;
  return hours < 48
    ? `${hours}${units.h} ${minutes % 60}${units.m}`
    : `${Math.floor(hours / 24)}${units.d} ${hours % 24}${units.h}`;
}

/** What `/status` shows. */
export interface StatusReport {
  agent: string;
  model: string;
  /** The model that the agent named in its last turn, where that says more. */
  lastModel?: string;
  effort?: string;
  planning?: boolean;
  context?: { used: number; max: number };
  conversation?: { number: number; id: string };
  running?: { prompt: string; ms: number; waiting: boolean; waitingFor?: string };
  background?: readonly string[];
  /** The prompts of the unattended turns that are running for this chat. */
  unattended?: readonly string[];
  queued: number;
}

/** One of an agent's usage limits, as `/usage` shows it. */
export interface QuotaReport {
  agent: string;
  left: number;
  windowMs?: number;
  resetsInMs?: number;
}
