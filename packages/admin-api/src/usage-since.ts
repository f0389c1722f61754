import type { UsageRow } from "@coffer/channel-core";
import type { AdminApiOptions } from "./options.ts";

const DAY_MS = 86_400_000;

const dayOf = (time: Date): string => time.toISOString().slice(0, 10);

/**
 * Totals of the turns that ended at `since` or later. The store totals whole UTC days,
 * so the part of a day that comes before them is counted from the audit log.
 */
export async function usageSince(
  { switchboard, audit }: AdminApiOptions,
  since: Date,
  { channel, byDay }: { readonly channel?: string; readonly byDay: boolean },
): Promise<UsageRow[]> {
  const midnight = new Date(Math.ceil(since.getTime() / DAY_MS) * DAY_MS);
  const totals = new Map<string, UsageRow>();
  const add = (row: UsageRow): void => {
    const key = [row.day, row.agentKey, row.model].join("\0");
    const { turns = 0, inputTokens = 0, outputTokens = 0 } = totals.get(key) ?? {};
    totals.set(key, {
      ...row,
      turns: turns + row.turns,
      inputTokens: inputTokens + row.inputTokens,
      outputTokens: outputTokens + row.outputTokens,
    });
  };

  const day = byDay ? dayOf(since) : undefined;
  for await (const { details } of audit.stream({
    type: "CHANNEL_TURN_ENDED",
    channel,
    since,
    until: midnight,
  })) {
    add({
      day,
      agentKey: String(details.agent_key),
      model: typeof details.model === "string" ? details.model : null,
      turns: 1,
      inputTokens: Number(details.input_tokens ?? 0),
      outputTokens: Number(details.output_tokens ?? 0),
    });
  }
  for (const row of await switchboard.store.usage({ channel, sinceDay: dayOf(midnight), byDay })) add(row);
  return [...totals].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row);
}
