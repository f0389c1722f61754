import type { Turn } from "./records.ts";
import type { UsageQuery, UsageRow } from "./store.ts";

interface DailyRow extends UsageRow {
  readonly day: string;
  readonly channel: string;
}

/** Totals by peer and day, so that a report does not read every turn. */
export class MemoryUsage {
  readonly #byPeer = new Map<string, Map<string, DailyRow>>();

  /** Call it once for a turn, when it ends. */
  count(turn: Turn): void {
    if (turn.startedAt === null || turn.endedAt === null) return;
    const [peerId = ""] = turn.laneId.split("/", 1);
    const rows = this.#byPeer.get(peerId) ?? new Map<string, DailyRow>();
    this.#byPeer.set(peerId, rows);
    addTo(rows, {
      day: new Date(turn.endedAt).toISOString().slice(0, 10),
      channel: turn.channel,
      agentKey: turn.agentKey,
      model: turn.model,
      turns: 1,
      inputTokens: turn.inputTokens ?? 0,
      outputTokens: turn.outputTokens ?? 0,
    });
  }

  report(query: UsageQuery): UsageRow[] {
    const peers = query.peerId === undefined ? this.#byPeer.values() : [this.#byPeer.get(query.peerId)];
    const totals = new Map<string, UsageRow>();
    for (const rows of peers) {
      for (const { day, channel, ...row } of rows?.values() ?? []) {
        if ((query.channel ?? channel) !== channel || day < (query.sinceDay ?? day)) continue;
        addTo(totals, query.byDay ? { day, ...row } : row);
      }
    }
    return [...totals.values()].sort(
      (a, b) => compare(a.day, b.day) || compare(a.agentKey, b.agentKey) || compare(a.model, b.model),
    );
  }
}

function addTo<Row extends UsageRow>(totals: Map<string, Row>, row: Row): void {
  const { turns, inputTokens, outputTokens, ...group } = row;
  const key = JSON.stringify(group);
  const before = totals.get(key);
  totals.set(key, {
    ...row,
    turns: turns + (before?.turns ?? 0),
    inputTokens: inputTokens + (before?.inputTokens ?? 0),
    outputTokens: outputTokens + (before?.outputTokens ?? 0),
  });
}

function compare(a: string | null | undefined, b: string | null | undefined): number {
  return a === b ? 0 : (a ?? "") < (b ?? "") ? -1 : 1;
}
