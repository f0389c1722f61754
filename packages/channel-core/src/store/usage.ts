import type { Turn } from "./records.ts";
import type { UsageRow } from "./store.ts";

type CountedTurn = Pick<
  Turn,
  "agentKey" | "model" | "inputTokens" | "outputTokens" | "usage" | "startedAt" | "endedAt"
>;

/**
 * What an ended turn adds to the usage totals: a row for each model, on the UTC day of its end.
 * The turn is counted once, under its own model. One that never started adds nothing.
 */
export function usageOfTurn(turn: CountedTurn): UsageRow[] {
  const { agentKey, model, startedAt, endedAt } = turn;
  if (startedAt === null || endedAt === null) return [];
  const day = new Date(endedAt).toISOString().slice(0, 10);
  const shares = turn.usage?.length ? turn.usage : [turn];
  return sumUsage([
    { day, agentKey, model, turns: 1, inputTokens: 0, outputTokens: 0 },
    ...shares.map((share) => ({
      day,
      agentKey,
      model: share.model,
      turns: 0,
      inputTokens: share.inputTokens || 0,
      outputTokens: share.outputTokens || 0,
      ...("costUsd" in share && share.costUsd !== undefined && { costUsd: share.costUsd }),
    })),
  ]);
}

/** Adds up the rows that have the same day, agent and model, and sorts the totals by those. */
export function sumUsage(rows: Iterable<UsageRow>): UsageRow[] {
  const totals = new Map<string, UsageRow>();
  for (const row of rows) {
    const key = JSON.stringify([row.day, row.agentKey, row.model]);
    const { turns = 0, inputTokens = 0, outputTokens = 0, costUsd } = totals.get(key) ?? {};
    totals.set(key, {
      ...row,
      turns: turns + row.turns,
      inputTokens: inputTokens + row.inputTokens,
      outputTokens: outputTokens + row.outputTokens,
      ...(costUsd !== undefined && { costUsd: costUsd + (row.costUsd ?? 0) }),
    });
  }
  return [...totals.values()].sort(
    (a, b) => compare(a.day, b.day) || compare(a.agentKey, b.agentKey) || compare(a.model, b.model),
  );
}

function compare(a: string | null | undefined, b: string | null | undefined): number {
  return a === b ? 0 : (a ?? "") < (b ?? "") ? -1 : 1;
}
