import { join } from "node:path";
import { CofferError } from "@coffer/agent-registry";
import * as z from "zod";
import type { Config } from "../config/load-config.ts";
import type { Home } from "../home/home.ts";
import { readTextFile } from "../home/text-file.ts";

/** Set in the service's definition, so that a start from a shell never reads the saved variables. */
export const AS_SERVICE = "COFFER_SERVICE";

/** These describe one terminal or login. The service manager sets its own. */
const OF_THIS_SESSION = /^(TERM|TMPDIR|DBUS_\w+|XDG_(RUNTIME_DIR|SESSION_\w+|SEAT|VTNR|CURRENT_DESKTOP))$/;

/** They hold logins, so they stay out of the definition, which a service manager shows to whoever asks. */
export function agentVariablesFile(home: Home): string {
  return join(home.root, "service-environment.json");
}

/** The variables of this shell that the configured agents would be given. */
export async function agentVariables({ agents, environment }: Config): Promise<Record<string, string>> {
  const { inheritedVariables } = await import("@coffer/provider-bridged");
  const names = agents.flatMap(({ name, plugin, options }) =>
    inheritedVariables(plugin.type, { ...options, name, environment }),
  );
  return Object.fromEntries(
    names.filter((name) => !OF_THIS_SESSION.test(name)).map((name) => [name, environment[name] ?? ""]),
  );
}

/** In a service, brings back what `coffer service` saved. What the service manager sets is newer, and wins. */
export function restoreAgentVariables(home: Home): void {
  const path = agentVariablesFile(home);
  const text = process.env[AS_SERVICE] ? readTextFile(path) : undefined;
  if (text === undefined) return;
  try {
    const saved = z.record(z.string(), z.string()).parse(JSON.parse(text));
    for (const [name, value] of Object.entries(saved)) process.env[name] ??= value;
  } catch {
    throw new CofferError("INVALID_CONFIG", `${path} is damaged. To write it again, run: coffer service`);
  }
}
