import { type Channel, type Pairing, type Peer, WEB_CHAT_CHANNEL } from "@coffer/admin-api/client";
import { QrCode, RadioTower } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ScreenProps } from "../app.tsx";
import { linkTo } from "../data/router.ts";
import { api } from "../data/session.ts";
import { useAction } from "../data/use-action.ts";
import { counted } from "../format.ts";
import { Badge, Card, Empty, Loaded, Page, Problem, Time } from "../parts/basics.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { PairingDialog } from "../parts/pairing-dialog.tsx";

const PEERS_AT_A_TIME = 20;

export function Channels({ status }: ScreenProps): VNode {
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

interface ChannelProps {
  readonly channel: Channel;
  readonly onChange: () => void;
}

function ChannelCard({ channel, onChange }: ChannelProps): VNode {
  const { name, peers } = channel;
  const action = useAction();
  const [pairing, setPairing] = useState<Pairing & { add: boolean }>();
  const pair = (add: boolean): Promise<void> =>
    action.run(async () => setPairing({ ...(await api.pair(name, { add })), add }));
  const set = (verb: "enable" | "disable"): Promise<void> => action.run(() => api[verb](name).then(onChange));
  const isChat = name === WEB_CHAT_CHANNEL;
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
          {channel.state === "failed" && (
            <button type="button" onClick={() => set("enable")}>
              Try again
            </button>
          )}
          <button type="button" onClick={() => set(channel.enabled ? "disable" : "enable")}>
            {channel.enabled ? "Disable" : "Enable"}
          </button>
          {!isChat && peers.length > 0 && (
            <button type="button" onClick={() => pair(true)}>
              Add an owner
            </button>
          )}
          {!isChat && (
            <button type="button" class={peers.length === 0 ? "primary" : ""} onClick={() => pair(false)}>
              <QrCode />
              Pair
            </button>
          )}
        </>
      }
    >
      <Problem message={action.error} />
      <Problem message={channel.problem} />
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

function Peers({ channel, onChange }: ChannelProps): VNode {
  const [shown, setShown] = useState(PEERS_AT_A_TIME);
  const [leaving, setLeaving] = useState<Peer>();
  const { peers } = channel;
  if (peers.length === 0) return <p class="footnote">Nobody is paired, so the bot answers no one.</p>;
  return (
    <>
      <ul class="rows">
        {peers.slice(0, shown).map((peer) => (
          <li key={peer.id}>
            <div>
              <span class="grow">
                <span class="line">{nameOf(peer)}</span>
                <span class="muted">
                  {peer.chat_kind === "group" ? "Group" : "Private chat"} {peer.chat_id}
                  {peer.sender_id && ` · sender ${peer.sender_id}`}
                  {peer.preferred_agent && ` · ${peer.preferred_agent}`} · paired <Time at={peer.paired_at} />
                </span>
              </span>
              <button type="button" aria-label={`Unpair ${nameOf(peer)}`} onClick={() => setLeaving(peer)}>
                Unpair
              </button>
            </div>
          </li>
        ))}
      </ul>
      {peers.length > shown && (
        <p class="footnote">
          <button type="button" onClick={() => setShown(shown * 2)}>
            Show more of {counted(peers.length, "peer")}
          </button>
        </p>
      )}
      {leaving && (
        <UnpairDialog
          channel={channel}
          peer={leaving}
          onChange={onChange}
          onClose={() => setLeaving(undefined)}
        />
      )}
    </>
  );
}

function UnpairDialog(props: ChannelProps & { readonly peer: Peer; readonly onClose: () => void }): VNode {
  const { channel, peer, onChange, onClose } = props;
  const action = useAction();
  async function unpair(): Promise<void> {
    await api.unpair(channel.name, { chat_id: peer.chat_id, sender_id: peer.sender_id ?? undefined });
    onChange();
    onClose();
  }
  return (
    <Dialog title={`Unpair ${nameOf(peer)}?`} onClose={onClose}>
      <p>
        Their running turns in chat {peer.chat_id} stop and their queue is dropped. Their conversations stay
        in history.
      </p>
      <Problem message={action.error} />
      <div class="actions">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" class="danger" onClick={() => action.run(unpair)}>
          Unpair
        </button>
      </div>
    </Dialog>
  );
}

function nameOf(peer: Peer): string {
  return peer.sender_name ?? peer.sender_id ?? peer.chat_id;
}
