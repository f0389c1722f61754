import type { Agent, UsageRow } from "@coffer/admin-api/client";
import { Bot } from "lucide-preact";
import type { VNode } from "preact";
import { useLiveQuery } from "../data/query.ts";
import { linkTo } from "../data/router.ts";
import { api } from "../data/session.ts";
import { useAgents, useNames } from "../data/shared-queries.ts";
import { actorName, compact, moment } from "../format.ts";
import { Badge, Card, Empty, Facts, Loaded, Page, Problem } from "../parts/basics.tsx";

export function Agents(): VNode {
  const configured = useAgents();
  const usage = useLiveQuery(["usage"], () => api.usage(), { on: ["turn_ended"], restMs: 2000 });
  return (
    <Page
      title="Agents"
      lead={
        <>
          Where a chat can be routed. An owner chooses with <code>/agent</code> and <code>/model</code>.
        </>
      }
    >
      <Problem message={configured.error ? null : usage.error} />
      <Loaded query={configured}>
        {(agents) => (
          <>
            {agents.length === 0 && (
              <div class="card">
                <Empty icon={Bot} title="No agent was found">
                  Install Claude Code or Codex and log in to it, or list an agent under <code>agents:</code>{" "}
                  in <code>config.yaml</code>. Then run <code>coffer reload</code>.
                </Empty>
              </div>
            )}
            {[
              ...new Set([
                ...agents.map(({ key }) => key),
                ...(usage.data ?? []).map((row) => row.agent_key),
              ]),
            ].map((name) => (
              <AgentCard
                key={name}
                name={name}
                agent={agents.find(({ key }) => key === name)}
                rows={usage.data?.filter((row) => row.agent_key === name)}
              />
            ))}
          </>
        )}
      </Loaded>
    </Page>
  );
}

/** With no `agent`, it has left the config and only its history remains. */
function AgentCard(props: {
  readonly name: string;
  readonly agent?: Agent;
  readonly rows?: readonly UsageRow[];
}): VNode {
  const { name, agent, rows } = props;
  return (
    <Card
      title={
        <>
          {name} <Badge state={stateOf(agent)} />
        </>
      }
      actions={<a href={linkTo("audit", { agent: name, type: "CHANNEL_TURN_STARTED" })}>Who drove it</a>}
    >
      {agent && <Health agent={agent} />}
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
      {rows?.length === 0 && <p class="footnote">No turns yet.</p>}
    </Card>
  );
}

function stateOf(agent: Agent | undefined): string {
  if (!agent) return "no longer configured";
  if (!agent.available) return "unavailable";
  return agent.last_failure?.in_a_row ? "failing" : "available";
}

function Health({ agent }: { readonly agent: Agent }): VNode {
  const { details, last_failure: failure } = agent;
  const names = useNames().data;
  const sandbox = details?.sandboxed ? "On" : "Off";
  const lastFailure =
    failure &&
    `Last failed at ${moment(failure.at)}, for ${actorName(names, failure.channel, failure.person)} on ${failure.channel}: ${failure.cause}`;
  return (
    <>
      <Problem message={agent.reason} />
      {failure && failure.in_a_row > 0 && <Problem message={lastFailure} />}
      {details?.warnings.map((warning) => (
        <p key={warning} class="problem warn">
          {warning}
        </p>
      ))}
      <Facts
        wide
        facts={{
          Version: details?.version ?? "–",
          "Paid by": details?.payer ?? "–",
          Sandbox: details?.sandboxed === undefined ? "–" : sandbox,
          "Default model": agent.default_model ?? "Its own",
        }}
      />
      {failure?.in_a_row === 0 && <p class="footnote">It works again. {lastFailure}</p>}
    </>
  );
}
