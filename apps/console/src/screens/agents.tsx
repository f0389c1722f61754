import type { Agent, UsageRow } from "@coffer/admin-api/client";
import { Bot } from "lucide-preact";
import type { VNode } from "preact";
import { linkTo } from "../data/router.ts";
import { api } from "../data/session.ts";
import { useQuery } from "../data/use-query.ts";
import { compact } from "../format.ts";
import { Badge, Card, Empty, Loaded, Page, Problem } from "../parts/basics.tsx";
import type { ScreenProps } from "../screen-props.ts";

export function Agents({ status }: ScreenProps): VNode {
  const usage = useQuery(() => api.usage(), { on: ["turn_ended"], restMs: 2000 });
  return (
    <Page
      title="Agents"
      lead={
        <>
          Where a chat can be routed. An owner chooses with <code>/agent</code> and <code>/model</code>.
        </>
      }
    >
      <Problem message={usage.error} />
      <Loaded query={status}>
        {({ agents }) =>
          agents.length === 0 ? (
            <div class="card">
              <Empty icon={Bot} title="No agent was found">
                Install Claude Code or Codex and log in to it, or list an agent under <code>agents:</code> in{" "}
                <code>config.yaml</code>. Then restart.
              </Empty>
            </div>
          ) : (
            agents.map((agent) => (
              <AgentCard
                key={agent.key}
                agent={agent}
                rows={usage.data?.filter((row) => row.agent_key === agent.key)}
              />
            ))
          )
        }
      </Loaded>
    </Page>
  );
}

function AgentCard({ agent, rows }: { readonly agent: Agent; readonly rows?: readonly UsageRow[] }): VNode {
  return (
    <Card
      title={
        <>
          {agent.key} <Badge state={agent.available ? "available" : "unavailable"} />
        </>
      }
      actions={<a href={linkTo("audit", { agent: agent.key, type: "CHANNEL_TURN_STARTED" })}>Who drove it</a>}
    >
      <Problem message={agent.reason} />
      {rows && rows.length > 0 && (
        <table class="numbers">
          <thead>
            <tr>
              <th>Model</th>
              <th>Turns</th>
              <th>Tokens in</th>
              <th>Tokens out</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.model}>
                <td>{row.model ?? "its default"}</td>
                <td>{row.turns.toLocaleString("en")}</td>
                <td>{row.input_tokens ? compact(row.input_tokens) : "–"}</td>
                <td>{row.output_tokens ? compact(row.output_tokens) : "–"}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {(rows?.length === 0 || agent.default_model) && (
        <p class="footnote">
          {rows?.length === 0 && "No turns yet. "}
          {agent.default_model && `Its default model is ${agent.default_model}.`}
        </p>
      )}
    </Card>
  );
}
