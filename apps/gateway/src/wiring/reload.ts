import { isDeepStrictEqual } from "node:util";
import { CofferError, isCofferError } from "@coffer/agent-registry";
import type { Config } from "../config/load-config.ts";
import { checkChannel } from "../setup/check-channel.ts";
import type { Parts } from "./parts.ts";
import type { Prepared } from "./prepare.ts";

const APPLIED = ["triggers", "repositories", "sandbox", "transcription", "models", "retention"] as const;
const NEEDS_RESTART = ["database", "admin", "webhooks", "processes", "plugins", "log_level"] as const;

/** What a reload needs of the process that serves. */
export interface Reloading {
  onSecrets(secrets: readonly string[]): void;
  onRetention(retention: Config["retention"]): void;
  /** Opens the webhook listener, unless it is open. */
  serveWebhooks(): Promise<void>;
}

export interface Reloaded {
  readonly changed: readonly string[];
  readonly needsRestart: readonly string[];
}

export function explainRefusal(error: unknown): never {
  if (!isCofferError(error)) throw error;
  throw new CofferError(
    error.code,
    `${error.message}\nNothing was changed: the gateway runs on with its earlier config.`,
  );
}

/** What a reload applies, as paths in the config. */
export function changedKeys(before: Config, after: Config): string[] {
  const sections = (["channels", "agents"] as const).flatMap((section) => {
    const [old, fresh] = [entriesByName(before[section]), entriesByName(after[section])];
    const names = new Set([...old.keys(), ...fresh.keys()]);
    return [...names]
      .filter((name) => !isDeepStrictEqual(old.get(name), fresh.get(name)))
      .map((name) => `${section}.${name}`);
  });
  return [...sections, ...APPLIED.filter((key) => !isDeepStrictEqual(before[key], after[key]))];
}

function entriesByName(entries: Config["channels" | "agents"]): Map<string, unknown> {
  return new Map(entries.map(({ name, plugin, options, common }) => [name, [plugin.type, options, common]]));
}

/** The keys that have changed since the gateway started, and that only a restart applies. */
export function keysNeedingRestart(atStart: Prepared, now: Prepared): string[] {
  const keys: string[] = NEEDS_RESTART.filter((key) => !isDeepStrictEqual(atStart[key], now[key]));
  return atStart.token === now.token ? keys : [...keys, "the admin token"];
}

/** Refuses a reload that would add a broken channel or agent. A start is more lenient, and runs the rest. */
export async function refuseBroken(before: Parts, after: Parts): Promise<void> {
  const fresh = Object.entries(after.channels).filter(
    ([name, { adapter }]) => adapter !== before.channels[name]?.adapter,
  );
  const findings = await Promise.all(
    fresh.map(async ([name, { adapter }]) =>
      (await checkChannel(adapter)).flatMap(({ level, message }) =>
        level === "error" ? `channels.${name}: ${message}` : [],
      ),
    ),
  );
  const problems = [
    ...findings.flat(),
    ...after.brokenAgents.filter((problem) => !before.brokenAgents.includes(problem)),
  ];
  if (problems.length > 0) throw new CofferError("INVALID_CONFIG", problems.join("\n"));
}
