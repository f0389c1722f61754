import type { Turn } from "@coffer/admin-api/client";
import { Activity, ChartColumn } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useLiveQuery } from "../data/query.ts";
import { linkTo } from "../data/router.ts";
import { api } from "../data/session.ts";
import { useChannels, useNames } from "../data/shared-queries.ts";
import { compact } from "../format.ts";
import { Attention } from "../parts/attention.tsx";
import { Card, Empty, Loaded, Page, Problem, Segments } from "../parts/basics.tsx";
import { TurnRow } from "../parts/turn-row.tsx";
import { type Measure, total, UsageChart } from "../parts/usage-chart.tsx";

const MAX_RUNNING = 200;
const MAX_RECENT = 6;
const DAY_MS = 86_400_000;
const MEASURES = [
  ["turn", "Turns"],
  ["token", "Tokens"],
] as const;
const RANGES = [
  [7, "7 days"],
  [30, "30 days"],
  [90, "90 days"],
] as const;

export function Overview(): VNode {
  const [measure, setMeasure] = useState<Measure>("turn");
  const [range, setRange] = useState<number>(30);
  const days = Array.from({ length: range }, (_, index) =>
    new Date(Date.now() - (range - 1 - index) * DAY_MS).toISOString().slice(0, 10),
  );
  const since = `${days[0]}T00:00:00Z`;
  const usage = useLiveQuery(["usage", since], () => api.usage({ since, by: "day" }), {
    on: ["turn_ended"],
    restMs: 2000,
  });
  const turns = useLiveQuery(["latest"], latestTurns, { on: ["audit", "tool_started"], pollMs: 2000 });
  const channels = useChannels();
  const allAgents = useNames().data?.agents ?? [];
  const waiting = turns.data?.filter((turn) => turn.awaiting_approval) ?? [];
  const sum = (field: "running" | "queued" | "unsent" | "undelivered"): number =>
    channels.data?.reduce((count, channel) => count + channel[field], 0) ?? 0;
  const during = `in the last ${range} days`;

  return (
    <Page title="Overview" lead="What your agents are doing, and have done.">
      <Problem message={channels.error} />
      {channels.data && <Attention channels={channels.data} waiting={waiting} />}
      <dl class="stats">
        <Stat
          label="Running"
          value={channels.data && sum("running")}
          note={channels.data && `${sum("queued")} queued`}
        />
        <Stat
          label="Waiting to send"
          value={channels.data && sum("unsent")}
          note={channels.data && `${sum("undelivered")} undelivered`}
        />
        <Stat label="Turns" value={usage.data && total(usage.data, "turn")} note={during} />
        <Stat label="Tokens" value={(usage.data && total(usage.data, "token")) || undefined} note={during} />
      </dl>
      <Card
        title="Usage by agent"
        actions={
          <>
            <Segments<Measure> label="Measure" options={MEASURES} value={measure} onChange={setMeasure} />
            <Segments<number> label="Range" options={RANGES} value={range} onChange={setRange} />
          </>
        }
      >
        <Loaded query={usage}>
          {(rows) =>
            rows.length > 0 ? (
              <UsageChart rows={rows} allAgents={allAgents} days={days} measure={measure} />
            ) : (
              <Empty icon={ChartColumn} title={`No turns ${during}`}>
                Each day's turns and tokens are charted here, by agent.
              </Empty>
            )
          }
        </Loaded>
      </Card>
      <Card title="Latest turns" actions={<a href={linkTo("history")}>All conversations</a>}>
        <Loaded query={turns}>
          {(rows) =>
            rows.length === 0 ? (
              <Empty icon={Activity} title="Nothing has run yet">
                Turns appear here as they run. <a href={linkTo("chat")}>Send a first prompt</a>.
              </Empty>
            ) : (
              <ul class="rows">
                {rows.map((turn) => !waiting.includes(turn) && <TurnRow key={turn.id} turn={turn} />)}
              </ul>
            )
          }
        </Loaded>
      </Card>
    </Page>
  );
}

function Stat(props: {
  readonly label: string;
  readonly value: number | undefined;
  readonly note: string | undefined;
}): VNode {
  return (
    <div class="card">
      <dt>{props.label}</dt>
      <dd class="value">{props.value === undefined ? "–" : compact(props.value)}</dd>
      <dd class="muted">{props.note}</dd>
    </div>
  );
}

/** The turns that are running, over the newest of the others. */
async function latestTurns(): Promise<Turn[]> {
  const [recent, running] = await Promise.all([
    api.turns({ limit: MAX_RECENT }),
    api.turns({ state: "running", limit: MAX_RUNNING }),
  ]);
  const others = recent.filter((turn) => !running.some(({ id }) => id === turn.id));
  return [...others, ...running].reverse();
}
