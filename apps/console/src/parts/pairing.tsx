import type { Channel, OpenCode, Pairing } from "@coffer/admin-api/client";
import { CircleCheck, CircleSlash } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { encode } from "uqr";
import { useLiveQuery } from "../data/query.ts";
import { api } from "../data/session.ts";
import type { Action } from "../data/use-action.ts";
import { moment, nameOf } from "../format.ts";
import { Empty, Problem } from "./basics.tsx";
import { Dialog } from "./dialog.tsx";

const RECENT_PAIRINGS = 50;

export function hasOwner({ peers }: Channel): boolean {
  return peers.some(({ role }) => role === "owner");
}

/** A bot that is disabled or has failed cannot receive a code. */
export function isPairable({ state, enabled }: Channel): boolean {
  return enabled && state !== "failed";
}

/** What a code does, as was settled when it was issued. */
export function effectOf({ effect, replaces }: OpenCode): string {
  switch (effect) {
    case "first-owner":
      return "Whoever sends it becomes the owner, and can drive every agent.";
    case "adds-owner":
      return "Whoever sends it becomes one more owner. All owners share the workspace and the agents' logins.";
    case "adds-member":
      return "Whoever sends it becomes a member, with a workspace of their own and the channel's limits.";
    case "replaces-owner":
      return replaces
        ? `Sent by ${nameOf(replaces)}, it adds that chat. Sent by anyone else, it replaces them as the owner.`
        : "It was issued to replace an owner who has since been unpaired.";
  }
}

/** Issues a code and shows it. */
export function PairButton(props: {
  readonly channel: string;
  readonly action: Action;
  readonly issue: () => Promise<Pairing>;
  readonly primary?: boolean;
  readonly children: ComponentChildren;
}): VNode {
  const [pairing, setPairing] = useState<Pairing>();
  return (
    <>
      <button
        type="button"
        class={props.primary ? "primary" : ""}
        onClick={() => props.action.run(async () => setPairing(await props.issue()))}
      >
        {props.children}
      </button>
      {pairing && (
        <Dialog title={`Pair with ${props.channel}`} onClose={() => setPairing(undefined)}>
          <CodeView channel={props.channel} pairing={pairing} />
        </Dialog>
      )}
    </>
  );
}

/** Asks the API what became of a code. Following its link hides this tab, and a hidden tab gets no events. */
async function fateOf(channel: string, id: string): Promise<{ isOpen: boolean; usedBy?: string }> {
  if ((await api.codes(channel)).some((code) => code.id === id)) return { isOpen: true };
  const records = await api.audit({ type: "CHANNEL_PAIRED", channel, limit: RECENT_PAIRINGS });
  const use = records.find(({ details }) => details.code_id === id);
  return { isOpen: false, usedBy: use && (use.sender_name ?? use.actor) };
}

function CodeView({ channel, pairing }: { readonly channel: string; readonly pairing: Pairing }): VNode {
  const { id, code, link } = pairing;
  const { data: fate, error } = useLiveQuery(["code", id], () => fateOf(channel, id), {
    on: ["audit"],
    pollMs: 2000,
  });
  if (fate?.usedBy) {
    return (
      <Empty icon={CircleCheck} title={`Paired with ${fate.usedBy}`}>
        They can write to the bot now. <code>/help</code> lists its commands.
      </Empty>
    );
  }
  if (fate?.isOpen === false) {
    return (
      <Empty icon={CircleSlash} title="This code no longer works">
        It has been used or cancelled, or it has expired.
      </Empty>
    );
  }
  return (
    <div class="pairing">
      {link && <QrCode text={link} />}
      <output aria-label="Pairing code">{code}</output>
      <p>
        {link ? (
          <>
            Scan this,{" "}
            <a href={link} target="_blank" rel="noreferrer">
              open the chat
            </a>
            , or send the code to the bot.
          </>
        ) : (
          "Send this code to the bot."
        )}{" "}
        It works once, until {moment(pairing.expires_at)}.
      </p>
      <p class="muted">{effectOf(pairing)}</p>
      <Problem message={error} />
    </div>
  );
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
