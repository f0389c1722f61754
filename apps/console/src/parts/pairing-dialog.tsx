import type { Channel, Pairing, Peer } from "@coffer/admin-api/client";
import { CircleCheck } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { encode } from "uqr";
import { useLive } from "../data/live.ts";
import { moment, nameOf } from "../format.ts";
import { Empty } from "./basics.tsx";
import { Dialog } from "./dialog.tsx";

export function PairingDialog(props: {
  readonly channel: Channel;
  readonly pairing: Pairing & { readonly add: boolean };
  readonly onClose: () => void;
}): VNode {
  const { channel, pairing } = props;
  const [announced, setAnnounced] = useState<Peer>();
  useLive((event) => event.type === "paired" && event.channel === channel.name && setAnnounced(event.peer));
  // No event comes while the tab is hidden, as it is once the link is followed, or from another instance.
  const [known] = useState(() => new Set(channel.peers.map(({ id }) => id)));
  const paired = announced ?? channel.peers.find(({ id }) => !known.has(id));
  return (
    <Dialog title={`Pair with ${channel.name}`} onClose={props.onClose}>
      {paired ? (
        <Empty icon={CircleCheck} title={`Paired with ${nameOf(paired)}`}>
          They can write to the bot now. <code>/help</code> lists its commands.
        </Empty>
      ) : (
        <div class="pairing">
          {pairing.link && <QrCode text={pairing.link} />}
          <output aria-label="Pairing code">{pairing.code}</output>
          <p>
            {pairing.link ? (
              <>
                Scan this,{" "}
                <a href={pairing.link} target="_blank" rel="noreferrer">
                  open the chat
                </a>
                , or send the code to the bot.
              </>
            ) : (
              "Send this code to the bot."
            )}{" "}
            It works once, until {moment(pairing.expires_at)}.
          </p>
          <p class="muted">{consequence(channel, pairing.add)}</p>
        </div>
      )}
    </Dialog>
  );
}

function consequence({ peers }: Channel, add: boolean): string {
  const owners = new Set(peers.map((peer) => peer.sender_id ?? peer.chat_id)).size;
  if (owners === 0) return "Whoever sends it becomes the owner, and can drive every agent.";
  if (add || owners > 1)
    return "Whoever sends it becomes one more owner. All owners share the workspace and the agents' logins.";
  return "Sent by the owner, it adds that chat. Sent by anyone else, it replaces the owner.";
}

function QrCode({ text }: { readonly text: string }): VNode {
  const { size, data } = encode(text, { ecc: "M", border: 4 });
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="Pairing QR code">
      <path d={path} />
    </svg>
  );
}
