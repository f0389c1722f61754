import { splitLaneId } from "./lane-id.ts";
import type { Turn } from "./records.ts";
import type { UsageQuery, UsageRow } from "./store.ts";
import { sumUsage, usageOfTurn } from "./usage.ts";

interface DayTotals {
  readonly channel: string;
  readonly day: string;
  readonly rows: readonly UsageRow[];
}

/** Totals by peer and day, so that a report does not read every turn. */
export class MemoryUsage {
  readonly #byPeer = new Map<string, Map<string, DayTotals>>();

  /** Call it once for a turn, when it ends. */
  count(turn: Turn): void {
    const rows = usageOfTurn(turn);
    const day = rows[0]?.day;
    if (day === undefined) return;
    const peerId = splitLaneId(turn.laneId).peerId;
    const days = this.#byPeer.get(peerId) ?? new Map<string, DayTotals>();
    this.#byPeer.set(peerId, days);
    const key = `${day} ${turn.channel}`;
    days.set(key, { channel: turn.channel, day, rows: sumUsage([...(days.get(key)?.rows ?? []), ...rows]) });
  }

  /** `peerIds` are those of the query's person. */
  report({ channel, peerId, sinceDay = "", byDay }: UsageQuery, peerIds?: ReadonlySet<string>): UsageRow[] {
    const rows = [...(peerIds ?? this.#byPeer.keys())]
      .filter((id) => id === (peerId ?? id))
      .flatMap((id) => [...(this.#byPeer.get(id)?.values() ?? [])])
      .filter((totals) => totals.channel === (channel ?? totals.channel) && totals.day >= sinceDay)
      .flatMap((totals) => totals.rows);
    return sumUsage(byDay ? rows : rows.map(({ day: _, ...row }) => row));
  }
}
