import type { Channel, Peer } from "@coffer/admin-api/client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { api } from "../data/session.ts";
import { useAction } from "../data/use-action.ts";
import { counted, nameOf } from "../format.ts";
import { Problem, Time } from "./basics.tsx";
import { Dialog } from "./dialog.tsx";

const PEERS_AT_A_TIME = 20;

export interface ChannelProps {
  readonly channel: Channel;
  readonly onChange: () => void;
}

/** Who is paired to a channel, and the way to unpair each. */
export function Peers({ channel, onChange }: ChannelProps): VNode {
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
