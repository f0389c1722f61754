import type { UsageRow } from "@coffer/admin-api/client";
import type { VNode } from "preact";
import { compact, counted } from "../format.ts";

const COLOURS = 6;
const dayName = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" });

export type Measure = "turn" | "token";

export function total(rows: readonly UsageRow[], measure: Measure): number {
  return rows.reduce(
    (sum, row) => sum + (measure === "turn" ? row.turns : row.input_tokens + row.output_tokens),
    0,
  );
}

/** A stacked bar for each day, with a legend that gives each agent's total. */
export function UsageChart(props: {
  readonly rows: readonly UsageRow[];
  /** Every agent that has ever taken a turn, so that each keeps its colour in any range. */
  readonly allAgents: readonly string[];
  readonly days: readonly string[];
  readonly measure: Measure;
}): VNode {
  const { rows, days, measure } = props;
  const agents = [...new Set([...props.allAgents, ...rows.map((row) => row.agent_key)])]
    .sort()
    .map((key, index) => ({
      key,
      colour: `series-${index % COLOURS}`,
      rows: rows.filter((row) => row.agent_key === key),
    }))
    .filter((agent) => agent.rows.length > 0);
  const onDay = (among: readonly UsageRow[], day: string): number =>
    total(
      among.filter((row) => row.day === day),
      measure,
    );
  const top = roundUp(Math.max(...days.map((day) => onDay(rows, day))));
  const label = (day = ""): string => dayName.format(new Date(day));

  return (
    <figure class="chart">
      <div class="scale" aria-hidden="true">
        <span>{compact(top)}</span>
        <span>{compact(top / 2)}</span>
        <span>0</span>
      </div>
      <div class="bars">
        {days.map((day) => {
          const parts = agents
            .map((agent) => ({ ...agent, value: onDay(agent.rows, day) }))
            .filter((part) => part.value > 0);
          const summary = [
            label(day),
            ...parts.map(({ key, value }) => `${key}: ${counted(value, measure)}`),
          ];
          return (
            <div key={day} role="img" aria-label={summary.join(", ")} title={summary.join("\n")}>
              {parts.map(({ key, colour, value }) => (
                <span key={key} class={colour} style={{ height: `${(100 * value) / top}%` }} />
              ))}
            </div>
          );
        })}
      </div>
      <div class="days" aria-hidden="true">
        <span>{label(days[0])}</span>
        <span>{label(days[Math.floor(days.length / 2)])}</span>
        <span>{label(days.at(-1))}</span>
      </div>
      <figcaption>
        {agents.map((agent) => (
          <span key={agent.key}>
            <i class={agent.colour} />
            {agent.key} <b>{compact(total(agent.rows, measure))}</b>
          </span>
        ))}
      </figcaption>
    </figure>
  );
}

/** A round number at or above the value, whose half is whole too. */
function roundUp(value: number): number {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(value / 2)));
  return Math.max(step, Math.ceil(value / step) * step);
}
