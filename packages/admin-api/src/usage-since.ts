import { subjectsOf } from "@coffer/audit-store";
import type { UsageRow } from "@coffer/channel-core";
import { sumUsage, usageOfTurn } from "@coffer/channel-core/store";
import type { AdminApiOptions } from "./options.ts";

const DAY_MS = 86_400_000;
const ROWS_BETWEEN_SUMS = 10_000;

/**
 * Totals of the turns that ended at `since` or later. The store totals whole UTC days,
 * so the part of a day that comes before them is counted from the audit log.
 */
export async function usageSince(
  { switchboard, audit }: AdminApiOptions,
  since: Date,
  {
    channel,
    person,
    byDay,
  }: { readonly channel?: string; readonly person?: string; readonly byDay: boolean },
): Promise<UsageRow[]> {
  const midnight = new Date(Math.ceil(since.getTime() / DAY_MS) * DAY_MS);
  const sender = person && /^sender:(.*)/s.exec(person)?.[1];
  const endings = audit.stream({ type: "CHANNEL_TURN_ENDED", channel, sender, since, until: midnight });
  let rows: UsageRow[] = [];
  for await (const { at, actor, details } of endings) {
    // Where a platform names no sender, a person is their chat.
    if (person && !sender && (subjectsOf({ actor, details }).sender || person !== `chat:${details.chat_id}`))
      continue;
    const shares = usageOfTurn({
      agentKey: String(details.agent_key),
      model: typeof details.model === "string" ? details.model : null,
      inputTokens: Number(details.input_tokens ?? 0),
      outputTokens: Number(details.output_tokens ?? 0),
      // Details are flat, so a turn that used several models has their tokens as JSON text.
      usage: typeof details.usage === "string" ? JSON.parse(details.usage) : undefined,
      startedAt: Date.parse(at),
      endedAt: Date.parse(at),
    });
    rows.push(...(byDay ? shares : shares.map(({ day: _, ...row }) => row)));
    if (rows.length > ROWS_BETWEEN_SUMS) rows = sumUsage(rows);
  }
  const sinceDay = midnight.toISOString().slice(0, 10);
  return sumUsage([...rows, ...(await switchboard.store.usage({ channel, person, sinceDay, byDay }))]);
}
