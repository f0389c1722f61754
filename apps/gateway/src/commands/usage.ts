import { type Reporting, report } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";
import { withClient } from "../wiring/connect.ts";
import { instant } from "./filters.ts";

export async function usage(
  options: Reporting & { channel?: string; since?: string; byDay?: boolean },
): Promise<void> {
  const { channel, byDay } = options;
  const since = instant(options.since);
  const rows = await withClient((client) => client.usage({ channel, since, by: byDay ? "day" : undefined }));
  const none = channel || since ? "No turn matches." : "No turn has ended yet.";
  const hasCosts = rows.some((row) => row.cost_usd !== undefined);
  await report(options, rows, () => [
    rows.length === 0
      ? none
      : table(
          [
            ...(byDay ? ["DAY"] : []),
            "AGENT",
            "MODEL",
            "TURNS",
            "TOKENS IN",
            "TOKENS OUT",
            ...(hasCosts ? ["COST (USD)"] : []),
          ],
          rows.map(({ day, agent_key, model, turns, input_tokens, output_tokens, cost_usd }) => [
            ...(day ? [day] : []),
            agent_key,
            model ?? "-",
            turns,
            input_tokens,
            output_tokens,
            ...(hasCosts ? [cost_usd?.toFixed(4) ?? "-"] : []),
          ]),
        ),
  ]);
}
