import { type Status, WEB_CHAT_CHANNEL } from "@coffer/admin-api/client";
import { ChartColumn } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { linkTo } from "../data/router.ts";
import { api } from "../data/session.ts";
import { useQuery } from "../data/use-query.ts";
import { compact, counted } from "../format.ts";
import { Card, Empty, Loaded, Page, Problem, Segments } from "../parts/basics.tsx";
import { RunningTurns } from "../parts/running-turns.tsx";
import { type Measure, total, UsageChart } from "../parts/usage-chart.tsx";
import type { ScreenProps } from "../screen-props.ts";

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

export function Overview({ status }: ScreenProps): VNode {
  const [measure, setMeasure] = useState<Measure>("turn");
  const [range, setRange] = useState<number>(30);
  const days = Array.from({ length: range }, (_, index) =>
    new Date(Date.now() - (range - 1 - index) * DAY_MS).toISOString().slice(0, 10),
  );
  const usage = useQuery(() => api.usage({ since: `${days[0]}T00:00:00Z`, by: "day" }), {
    key: days[0],
    on: ["turn_ended"],
    restMs: 2000,
  });
  const sum = (field: "running" | "queued" | "unsent" | "undelivered"): number =>
    status.data?.channels.reduce((count, channel) => count + channel[field], 0) ?? 0;
  const during = `in the last ${range} days`;

  return (
    <Page title="Overview" lead="What your agents are doing, and have done.">
      <Problem message={status.error} />
      {status.data && <Attention status={status.data} />}
      <dl class="stats">
        <Stat label="Running" value={status.data && sum("running")} note={`${sum("queued")} queued`} />
        <Stat
          label="Waiting to send"
          value={status.data && sum("unsent")}
          note={`${sum("undelivered")} undelivered`}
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
              <UsageChart rows={rows} days={days} measure={measure} />
            ) : (
              <Empty icon={ChartColumn} title={`No turns ${during}`}>
                Each day's turns and tokens are charted here, by agent.
              </Empty>
            )
          }
        </Loaded>
      </Card>
      <RunningTurns />
    </Page>
  );
}

function Stat(props: {
  readonly label: string;
  readonly value: number | undefined;
  readonly note: string;
}): VNode {
  return (
    <div class="card">
      <dt>{props.label}</dt>
      <dd class="value">{props.value === undefined ? "–" : compact(props.value)}</dd>
      <dd class="muted">{props.note}</dd>
    </div>
  );
}

function Attention({ status }: { readonly status: Status }): VNode | null {
  const step = nextStep(status);
  if (!step) return null;
  return (
    <a class={step.trouble ? "notice warn" : "notice"} href={linkTo(step.screen)}>
      <strong>{step.title}</strong> {step.advice}
    </a>
  );
}

interface Step {
  readonly screen: string;
  readonly title: string;
  readonly advice: string;
  readonly trouble?: boolean;
}

/** The one thing that most needs the operator. */
function nextStep({ channels, agents }: Status): Step | undefined {
  const bots = channels.filter(({ name }) => name !== WEB_CHAT_CHANNEL);
  const troubled = channels.filter(({ problem }) => problem);
  const unpaired = bots.find(({ enabled, peers }) => enabled && peers.length === 0);
  if (troubled.length > 0) {
    return {
      screen: "channels",
      title: `${counted(troubled.length, "channel")} in trouble.`,
      advice: "See why",
      trouble: true,
    };
  }
  if (!agents.some(({ available }) => available)) {
    return { screen: "agents", title: "No agent can take a turn.", advice: "Add or mend one", trouble: true };
  }
  if (bots.length === 0) return { screen: "channels", title: "No chat app is connected.", advice: "Add one" };
  return unpaired && { screen: "channels", title: `${unpaired.name} has no owner yet.`, advice: "Pair it" };
}
