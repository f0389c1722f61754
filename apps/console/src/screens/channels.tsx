import { type Pairing, WEB_CHAT_CHANNEL } from "@coffer/admin-api/client";
import { QrCode, RadioTower } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { linkTo } from "../data/router.ts";
import { api } from "../data/session.ts";
import { useAction } from "../data/use-action.ts";
import { useQuery } from "../data/use-query.ts";
import { Badge, Card, Empty, Loaded, Page, Problem } from "../parts/basics.tsx";
import { PairingDialog } from "../parts/pairing-dialog.tsx";
import { type ChannelProps, Peers } from "../parts/peers.tsx";

export function Channels(): VNode {
  // The shell's status waits for the agents, which this screen does not show.
  const status = useQuery(() => api.status({ agents: false }), { on: ["health", "audit"], restMs: 1000 });
  return (
    <Page title="Channels" lead="Each bot, its health, and who may write to it.">
      <Loaded query={status}>
        {({ channels }) => (
          <>
            {channels.every(({ name }) => name === WEB_CHAT_CHANNEL) && (
              <div class="card">
                <Empty icon={RadioTower} title="No chat app is connected">
                  Run <code>coffer init</code> to add a bot, or list one under <code>channels:</code> in{" "}
                  <code>config.yaml</code>, and restart.
                </Empty>
              </div>
            )}
            {channels.map((channel) => (
              <ChannelCard key={channel.name} channel={channel} onChange={status.reload} />
            ))}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function ChannelCard({ channel, onChange }: ChannelProps): VNode {
  const { name, peers } = channel;
  const action = useAction();
  const [pairing, setPairing] = useState<Pairing & { add: boolean }>();
  const pair = (add: boolean): Promise<void> =>
    action.run(async () => setPairing({ ...(await api.pair(name, { add })), add }));
  const set = (verb: "enable" | "disable"): Promise<void> => action.run(() => api[verb](name).then(onChange));
  const isChat = name === WEB_CHAT_CHANNEL;
  const failed = channel.state === "failed";
  // A bot that hears nothing cannot take a code.
  const pairable = !isChat && !failed && channel.enabled;
  const facts = [
    ["Default agent", channel.default_agent ?? "first available"],
    ["Running", channel.running],
    ["Queued", channel.queued],
    ["Waiting to send", channel.unsent],
    ["Undelivered", channel.undelivered],
  ];

  return (
    <Card
      title={
        <>
          {name} <Badge state={channel.state} />
        </>
      }
      actions={
        <>
          {failed && (
            <button type="button" onClick={() => set("enable")}>
              Try again
            </button>
          )}
          <button type="button" onClick={() => set(channel.enabled ? "disable" : "enable")}>
            {channel.enabled ? "Disable" : "Enable"}
          </button>
          {pairable && peers.length > 0 && (
            <button type="button" onClick={() => pair(true)}>
              Add an owner
            </button>
          )}
          {pairable && (
            <button type="button" class={peers.length === 0 ? "primary" : ""} onClick={() => pair(false)}>
              <QrCode />
              Pair
            </button>
          )}
        </>
      }
    >
      <Problem message={action.error} />
      <Problem
        message={
          failed ? `${channel.problem} After changing its settings, restart the gateway.` : channel.problem
        }
      />
      <dl class="facts">
        {facts.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {isChat && (
        <p class="footnote">
          This is <a href={linkTo("chat")}>the console's own chat</a>. Signing in is its pairing.
        </p>
      )}
      {!isChat && <Peers channel={channel} onChange={onChange} />}
      {pairing && <PairingDialog channel={channel} pairing={pairing} onClose={() => setPairing(undefined)} />}
    </Card>
  );
}
