import { parseWhen } from "@coffer/audit-store";
import { CofferError } from "@coffer/channel-core";

/** Reads a query's `since` and `until`. */
export function period(from: string | undefined, to: string | undefined): { since?: Date; until?: Date } {
  const now = Date.now();
  const since = from === undefined ? undefined : parseWhen(from, now);
  const until = to === undefined ? undefined : parseWhen(to, now, "end");
  if (since && until && since > until) {
    throw new CofferError(
      "INVALID_TIME",
      `"since" is later than "until", so nothing could match. Swap them.`,
    );
  }
  return { since, until };
}
