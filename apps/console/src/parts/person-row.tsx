import type { HistoryPerson, Peer, Person } from "@coffer/admin-api/client";
import type { VNode } from "preact";
import { linkTo } from "../data/router.ts";
import { api } from "../data/session.ts";
import { compact, counted, joined, moment, nameOf } from "../format.ts";
import { Badge } from "./basics.tsx";
import { Confirm } from "./dialog.tsx";

const REJOINS = {
  list: "They are listed under members in config.yaml, so their next message pairs them again until they are taken off it.",
  "open group": "Their next message in an open group pairs them again.",
};

type OnDone = (note: string) => void;

export function PersonRow(props: {
  readonly person: Person;
  readonly tokensToday: number | undefined;
  readonly onDone: OnDone;
}): VNode {
  const { person, onDone } = props;
  const { channel, key, sender_id, peers } = person;
  const named = { channel, key, sender_id, sender_name: person.name };
  const name = nameOf(named);

  /** With no chat, in all of theirs. A person whom the platform gives no id is their one chat. */
  async function unpair(chat_id = sender_id === null ? peers[0]?.chat_id : undefined): Promise<void> {
    const revoked = await api.unpair(channel, { chat_id, sender_id: sender_id ?? undefined });
    const rejoinsBy = revoked.find((peer) => peer.rejoins_by)?.rejoins_by;
    onDone(
      `${name} was unpaired in ${counted(revoked.length, "chat")}. ${rejoinsBy ? REJOINS[rejoinsBy] : ""}`,
    );
  }

  return (
    <li>
      <div class="wraps">
        <div class="grow spaced">
          <p class="actions">
            <a href={linkTo("history", { channel, sender: sender_id ?? key })}>
              <strong>{name}</strong>
            </a>
            <Badge state={person.role} />
            {person.name !== null && <span class="muted">{sender_id}</span>}
          </p>
          {peers.map((peer) => (
            <div key={peer.id} class="actions chat-line">
              <span class="muted">{describeChat(peer)}</span>
              {peers.length > 1 && (
                <Confirm
                  verb="Remove"
                  subject={`${name} from chat ${peer.chat_id}`}
                  act={() => unpair(peer.chat_id)}
                >
                  They can no longer use the bot in this chat. Their other chats keep working.
                </Confirm>
              )}
            </div>
          ))}
          <Usage allowance={person.allowance} tokensToday={props.tokensToday} />
        </div>
        <div class="actions">
          <Confirm verb="Unpair" subject={name} act={() => unpair()}>
            They lose access in {peers.length === 1 ? "their chat" : `all ${peers.length} of their chats`}.
            Their running turns stop, their queue is dropped, and no code that is open now lets them back in.
            Their conversations stay in History.
          </Confirm>
          <ForgetButton person={named} onDone={onDone} />
        </div>
      </div>
    </li>
  );
}

export function ForgetButton({
  person,
  onDone,
}: {
  readonly person: HistoryPerson;
  readonly onDone: OnDone;
}): VNode | null {
  const { channel, sender_id } = person;
  if (sender_id === null) return null;
  const name = nameOf(person);
  const forget = async (): Promise<void> => {
    const { turns, conversations } = await api.forget(channel, sender_id);
    onDone(`Erased ${counted(turns, "turn")} in ${counted(conversations, "conversation")} of ${name}.`);
  };
  return (
    <Confirm verb="Forget" subject={name} act={forget}>
      This erases their transcripts, files, schedules and agent memory for good. It does not unpair them. The
      audit log keeps its records, which hold no message text.
    </Confirm>
  );
}

function describeChat(peer: Peer): string {
  return joined(
    `${peer.chat_kind === "group" ? "Group" : "Private chat"} ${peer.chat_id}`,
    peer.preferred_agent,
    peer.opens_chat && "open to members",
    peer.grant && { list: "listed in the config", "open group": "through the open group" }[peer.grant],
    `paired ${moment(peer.paired_at)}`,
  );
}

function Usage({
  allowance,
  tokensToday,
}: Pick<Person, "allowance"> & { readonly tokensToday?: number }): VNode | null {
  const used = allowance?.tokens_today ?? tokensToday;
  if (used === undefined) return null;
  if (!allowance?.daily_tokens) return <p class="muted">{compact(used)} tokens today, with no limit</p>;
  const limit = allowance.daily_tokens;
  return (
    <p class={`actions ${used >= limit ? "bad" : ""}`}>
      <progress aria-label="Tokens used today" value={used} max={limit} />
      <span class="muted">
        {compact(used)} of {compact(limit)} tokens today
        {used >= limit && `, so no turn starts until ${moment(allowance.resets_at)}`}
      </span>
    </p>
  );
}
