import type { Agent, Channel, Status } from "@coffer/admin-api/client";
import type { RunningGateway } from "../home/claim.ts";
import { describeFailure } from "../terminal/agent-failure.ts";
import { localTime, paint, type Reporting, report } from "../terminal/output.ts";
import { type Cell, oneLine, table } from "../terminal/table.ts";
import { withClient } from "../wiring/connect.ts";

const REREAD = "After changing its settings, run: coffer reload";

const STYLES = {
  running: "green",
  standby: "cyan",
  starting: "yellow",
  retrying: "yellow",
  failed: "red",
  disabled: "dim",
  stopped: "dim",
} as const satisfies Record<Channel["state"], string>;

export async function status(options: Reporting): Promise<void> {
  const [status, gateway] = await withClient(
    async (client, gateway) => [await client.status(), gateway] as const,
  );
  const where = gateway && {
    pid: gateway.pid,
    admin_url: gateway.adminUrl,
    webhooks_url: gateway.webhooksUrl,
  };
  await report(options, { gateway: where ?? null, ...status }, () => [
    [headline(gateway), channels(status), peers(status), agents(status), problems(status)]
      .filter(Boolean)
      .join("\n\n"),
  ]);
}

function headline(gateway: RunningGateway | undefined): string {
  if (!gateway) return `Coffer is ${paint("yellow", "not running")} here. Start it with: coffer start`;
  const webhooks = gateway.webhooksUrl ? `, webhooks at ${gateway.webhooksUrl}` : "";
  return `Coffer is ${paint("green", "running")} (process ${gateway.pid}) at ${gateway.adminUrl}${webhooks}`;
}

function channels({ channels }: Status): string {
  return table(
    ["CHANNEL", "STATE", "AGENT", "PEERS", "RUNNING", "QUEUED", "UNSENT", "UNDELIVERED"],
    channels.map((channel) => {
      const state = channel.enabled ? channel.state : "disabled";
      const { name, default_agent, peers, running, queued, unsent, undelivered } = channel;
      return [
        name,
        { text: state, style: state === "running" && channel.problem ? "yellow" : STYLES[state] },
        default_agent ?? "-",
        peers.length,
        running,
        queued,
        unsent,
        undelivered,
      ];
    }),
  );
}

function peers({ channels }: Status): string | undefined {
  const rows = channels.flatMap(({ name, peers }) =>
    peers.map((peer): Cell[] => [
      peer.sender_name ?? "-",
      peer.role,
      name,
      peer.sender_id ?? "-",
      `${peer.chat_id} (${peer.chat_kind})`,
      peer.preferred_agent ?? "-",
      localTime(peer.paired_at).slice(0, 10),
    ]),
  );
  return rows.length > 0
    ? table(["PERSON", "ROLE", "CHANNEL", "SENDER", "CHAT", "AGENT", "PAIRED"], rows)
    : undefined;
}

function agents({ agents }: Status): string {
  if (agents.length === 0) return "There is no agent. To see how to add one: coffer doctor";
  return table(
    ["AGENT", "STATE", "MODEL", "VERSION", "SANDBOX", "PAID BY"],
    agents.map((agent) => {
      const { version = "-", sandboxed, payer = "-" } = agent.details ?? {};
      const sandbox = sandboxed ? "on" : "off";
      const model = agent.default_model ?? "-";
      return [agent.key, stateOf(agent), model, version, sandboxed === undefined ? "-" : sandbox, payer];
    }),
  );
}

function stateOf({ available, last_failure }: Agent): Cell {
  if (!available) return { text: "unavailable", style: "red" };
  return last_failure?.in_a_row
    ? { text: "failing", style: "yellow" }
    : { text: "available", style: "green" };
}

function problems({ channels, agents }: Status): string {
  return [
    ...channels.map(({ name, state, problem }) => [
      name,
      state === "failed" ? `${problem} ${REREAD}` : problem,
    ]),
    ...agents.flatMap((agent) =>
      [agent.reason, describeFailure(agent), ...(agent.details?.warnings ?? [])].map((text) => [
        agent.key,
        text,
      ]),
    ),
  ]
    .flatMap(([name, problem]) => (problem ? [`${paint("red", `${name}:`)} ${oneLine(problem)}`] : []))
    .join("\n");
}
