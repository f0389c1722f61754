import type { HistoryPerson } from "@coffer/admin-api/client";
import { parseWhen } from "@coffer/audit-store";
import type { Reporting } from "../terminal/output.ts";

const LISTED = 100;

/** Reads `--since` or `--until` in the time zone that reports are shown in, which the gateway's may not be. */
export function instant(when: string | undefined, edge: "start" | "end" = "start"): string | undefined {
  return when === undefined ? undefined : parseWhen(when, Date.now(), edge).toISOString();
}

/** Without `--limit`, a program gets everything and a person gets the newest. */
export function limitOf({ limit, json, csv }: Reporting & { csv?: boolean; limit?: number }): number {
  return limit ?? (json || csv ? 0 : LISTED);
}

/** Warns when the default limit may have cut a listing short. It uses standard error, which a pipe does not hide. */
export function noteCut(shown: number, { limit, json }: Reporting & { limit?: number }): void {
  if (limit === undefined && !json && shown === LISTED)
    process.stderr.write(`These are the newest ${LISTED}. For all of them, add --limit 0.\n`);
}

/** A person's name with their id, or the id alone. */
export function nameOf({ key, sender_id, sender_name }: HistoryPerson): string {
  return sender_name ? `${sender_name} (${sender_id ?? key})` : (sender_id ?? key);
}
