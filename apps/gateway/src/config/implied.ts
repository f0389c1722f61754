import type { Variables } from "../home/variables.ts";
import { isRecord } from "./fill.ts";
import type { Path } from "./mistakes.ts";

/** Keys that a variable sets when the file does not. */
const SETTINGS: Readonly<Record<string, readonly string[]>> = {
  COFFER_DATABASE_URL: ["database"],
  COFFER_LOG_LEVEL: ["log_level"],
  COFFER_ADMIN_HOST: ["admin", "host"],
  COFFER_ADMIN_PORT: ["admin", "port"],
  COFFER_WEBHOOKS_HOST: ["webhooks", "host"],
  COFFER_WEBHOOKS_PORT: ["webhooks", "port"],
};

/** The default for `channels:`, taken from the variables. */
export function impliedChannels(variables: Variables): Record<string, Record<string, string>> {
  if (!variables.TELEGRAM_BOT_TOKEN) return {};
  const apiRoot = variables.TELEGRAM_API_ROOT ? { api_root: reference("TELEGRAM_API_ROOT") } : undefined;
  return { telegram: { type: "telegram", token: reference("TELEGRAM_BOT_TOKEN"), ...apiRoot } };
}

/** Writes what the variables imply into a parsed config. The result names the variable that set a key. */
export function addImplied(config: unknown, variables: Variables): (path: Path) => string | undefined {
  const sources = new Map<string, string>();
  for (const [variable, path] of Object.entries(SETTINGS)) {
    if (variables[variable] && setIfMissing(config, path, reference(variable)))
      sources.set(path.join(), variable);
  }
  if (setIfMissing(config, ["channels"], impliedChannels(variables))) {
    sources.set("channels,telegram,token", "TELEGRAM_BOT_TOKEN");
    sources.set("channels,telegram,api_root", "TELEGRAM_API_ROOT");
  }
  return (path) => sources.get(path.join());
}

export function reference(variable: string): string {
  return `\${${variable}}`;
}

function setIfMissing(target: unknown, [key = "", ...rest]: readonly string[], value: unknown): boolean {
  if (!isRecord(target)) return false;
  if (rest.length > 0) {
    target[key] ??= {};
    return setIfMissing(target[key], rest, value);
  }
  target[key] ??= value;
  return target[key] === value;
}
