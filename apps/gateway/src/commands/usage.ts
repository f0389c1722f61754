import type { UsageRow } from "@coffer/admin-api/client";
import { type Reporting, report } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";
import { withClient } from "../wiring/connect.ts";
import { instant, nameOf } from "./filters.ts";

interface UsageOptions extends Reporting {
  readonly channel?: string;
  readonly sender?: string;
  readonly since?: string;
  readonly byDay?: boolean;
  readonly byPerson?: boolean;
}

export async function usage(options: UsageOptions): Promise<void> {
  const { channel, sender, json } = options;
  const query = { channel, sender, since: instant(options.since) };
  const by = grouping(options);
  const [rows, ofPeople] = await withClient((client) =>
    Promise.all([
      client.usage({ ...query, by }),
      json || by || sender ? [] : client.usage({ ...query, by: "person" }),
    ]),
  );
  const none = channel || sender || query.since ? "No turn matches." : "No turn has ended yet.";
  const isTeam = new Set(ofPeople.map(({ person }) => `${person?.channel} ${person?.key}`)).size > 1;
  await report(options, rows, () => [
    rows.length === 0 ? none : listing(rows),
    isTeam && `\n${listing(ofPeople)}`,
  ]);
}

function grouping({ byDay, byPerson }: UsageOptions): "day" | "person" | "day,person" | undefined {
  if (byPerson) return byDay ? "day,person" : "person";
  return byDay ? "day" : undefined;
}

function listing(rows: readonly UsageRow[]): string {
  const hasCosts = rows.some((row) => row.cost_usd !== undefined);
  return table(
    [
      ...(rows[0]?.person ? ["CHANNEL", "PERSON"] : []),
      ...(rows[0]?.day ? ["DAY"] : []),
      "AGENT",
      "MODEL",
      "TURNS",
      "TOKENS IN",
      "TOKENS OUT",
      ...(hasCosts ? ["COST (USD)"] : []),
    ],
    rows.map(({ person, day, agent_key, model, turns, input_tokens, output_tokens, cost_usd }) => [
      ...(person ? [person.channel, nameOf(person)] : []),
      ...(day ? [day] : []),
      agent_key,
      model ?? "-",
      turns,
      input_tokens,
      output_tokens,
      ...(hasCosts ? [cost_usd?.toFixed(4) ?? "-"] : []),
    ]),
  );
}
