import type { Channel, Status } from "@coffer/admin-api/client";
import type { RunningGateway } from "../home/claim.ts";
import { localTime, paint, type Reporting, report } from "../terminal/output.ts";
import { type Cell, oneLine, table } from "../terminal/table.ts";
import { withClient } from "../wiring/connect.ts";

const REREAD = "After changing its settings, restart the gateway.";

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
        { text: state, style: STYLES[state] },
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
      name,
      peer.sender_id ?? "-",
      `${peer.chat_id} (${peer.chat_kind})`,
      peer.preferred_agent ?? "-",
      localTime(peer.paired_at).slice(0, 10),
    ]),
  );
  return rows.length > 0 ? table(["OWNER", "CHANNEL", "SENDER", "CHAT", "AGENT", "PAIRED"], rows) : undefined;
}

function agents({ agents }: Status): string {
  if (agents.length === 0) return "There is no agent. To see how to add one: coffer doctor";
  return table(
    ["AGENT", "STATE", "MODEL"],
    agents.map(({ key, available, default_model }) => [
      key,
      available ? { text: "available", style: "green" } : { text: "unavailable", style: "red" },
      default_model ?? "-",
    ]),
  );
}

function problems({ channels, agents }: Status): string {
  return [
    ...channels.map(({ name, state, problem }) => [
      name,
      state === "failed" ? `${problem} ${REREAD}` : problem,
    ]),
    ...agents.map(({ key, reason }) => [key, reason]),
  ]
    .flatMap(([name, problem]) => (problem ? [`${paint("red", `${name}:`)} ${oneLine(problem)}`] : []))
    .join("\n");
}
