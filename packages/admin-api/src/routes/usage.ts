import { parseWhen } from "@coffer/audit-store";
import type { UsageRow } from "../client/types.ts";
import { channelNamed } from "../names.ts";
import type { AdminApiOptions } from "../options.ts";
import { KnownPeople, personKeyOf, presentHistoryPerson } from "../people.ts";
import { type Route, route } from "../route.ts";
import * as answers from "../schemas/answers.ts";
import * as requests from "../schemas/requests.ts";
import { usageSince } from "../usage-since.ts";

export function usageRoute(options: AdminApiOptions): Route {
  const { store } = options.switchboard;
  return route(
    {
      method: "GET",
      path: "/api/usage",
      summary: "Turns, tokens and cost by agent and model",
      query: requests.usage,
      answer: answers.usageRow.array(),
    },
    async ({ query: { by, ...filter } }) => {
      const since = filter.since === undefined ? undefined : parseWhen(filter.since);
      const byDay = by?.includes("day") === true;

      async function totals(channel?: string, person?: string): Promise<UsageRow[]> {
        const query = { channel, person, byDay };
        const rows = await (since ? usageSince(options, since, query) : store.usage(query));
        return rows.map((row) => ({
          day: row.day,
          agent_key: row.agentKey,
          model: row.model,
          turns: row.turns,
          input_tokens: row.inputTokens,
          output_tokens: row.outputTokens,
          cost_usd: row.costUsd,
        }));
      }

      const channel = filter.channel && channelNamed(options.switchboard, filter.channel);
      const person = personKeyOf(filter.sender);
      if (!by?.includes("person")) return totals(channel, person);
      const rows: UsageRow[] = [];
      for (const one of (await KnownPeople.read(store, channel)).all()) {
        if (person !== undefined && one.person !== person) continue;
        for (const row of await totals(one.channel, one.person))
          rows.push({ person: presentHistoryPerson(one), ...row });
      }
      return rows;
    },
  );
}
