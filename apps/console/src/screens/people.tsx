import { type Channel, type HistoryPerson, type OpenCode, WEB_CHAT_CHANNEL } from "@coffer/admin-api/client";
import { UserPlus, Users } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useLiveQuery } from "../data/query.ts";
import { linkTo } from "../data/router.ts";
import { api } from "../data/session.ts";
import { useChannels, useNames } from "../data/shared-queries.ts";
import { useAction } from "../data/use-action.ts";
import { counted, nameOf } from "../format.ts";
import { Card, Empty, Loaded, Page, Problem, Time } from "../parts/basics.tsx";
import { effectOf, hasOwner, isPairable, PairButton } from "../parts/pairing.tsx";
import { ForgetButton, PersonRow } from "../parts/person-row.tsx";
import { total } from "../parts/usage-chart.tsx";

const PEOPLE_AT_A_TIME = 30;

export function People(): VNode {
  return (
    <Page
      title="People"
      lead="Who may write to each bot. Owners share the workspace, and each member has their own."
    >
      <Loaded query={useChannels()}>
        {(channels) => {
          const bots = channels.filter(({ name }) => name !== WEB_CHAT_CHANNEL);
          if (bots.length > 0)
            return bots.map((channel) => <ChannelPeople key={channel.name} channel={channel} />);
          return (
            <div class="card">
              <Empty icon={Users} title="Nobody can be paired yet">
                People write through a bot. <a href={linkTo("channels")}>Connect a chat app</a> first.
              </Empty>
            </div>
          );
        }}
      </Loaded>
    </Page>
  );
}

function ChannelPeople({ channel }: { readonly channel: Channel }): VNode {
  const { name } = channel;
  const [shown, setShown] = useState(PEOPLE_AT_A_TIME);
  const [note, setNote] = useState<string>();
  const action = useAction(channel.state);
  const roster = useLiveQuery(["people", name], () => Promise.all([api.people(name), api.codes(name)]), {
    on: ["audit"],
    restMs: 1000,
    pollMs: 5000,
  });
  const today = `${new Date().toISOString().slice(0, 10)}T00:00:00Z`;
  const usage = useLiveQuery(
    ["usage", name, today],
    () => api.usage({ channel: name, since: today, by: "person" }),
    {
      on: ["turn_ended"],
      restMs: 5000,
    },
  );
  const known = useNames().data?.people.filter((person) => person.channel === name) ?? [];
  const isOwned = hasOwner(channel);
  const shared = { channel: name, action };

  return (
    <Card
      title={name}
      actions={
        isPairable(channel) && (
          <>
            <PairButton {...shared} primary={!isOwned} issue={() => api.pair(name, { add: isOwned })}>
              Add an owner
            </PairButton>
            <PairButton {...shared} primary={isOwned} issue={() => api.invite(name)}>
              <UserPlus />
              Invite a member
            </PairButton>
          </>
        )
      }
    >
      <Problem message={action.error ?? usage.error} />
      <div role="status">{note && <p class="footnote">{note}</p>}</div>
      <Loaded query={roster}>
        {([people, codes]) => (
          <>
            {people.length === 0 && <p class="footnote">Nobody is paired, so the bot answers no one.</p>}
            <ul class="rows">
              {people
                .toSorted((a, b) => Number(a.role === "member") - Number(b.role === "member"))
                .slice(0, shown)
                .map((person) => {
                  const rows = usage.data?.filter((row) => row.person?.key === person.key);
                  return (
                    <PersonRow
                      key={person.key}
                      person={person}
                      tokensToday={rows && total(rows, "token")}
                      onDone={setNote}
                    />
                  );
                })}
              {codes.map((code) => (
                <CodeRow key={code.id} channel={name} code={code} />
              ))}
            </ul>
            {people.length > shown && (
              <p class="footnote">
                <button type="button" onClick={() => setShown(shown * 2)}>
                  Show more of the {people.length} people
                </button>
              </p>
            )}
            <Former
              people={known.filter(({ key }) => !people.some((person) => person.key === key))}
              onDone={setNote}
            />
          </>
        )}
      </Loaded>
    </Card>
  );
}

function CodeRow({ channel, code }: { readonly channel: string; readonly code: OpenCode }): VNode {
  const action = useAction();
  return (
    <li>
      <div class="wraps">
        <div class="grow spaced">
          <p>
            <strong>Open code</strong> <code>{code.id}</code>{" "}
            <span class="muted">
              until <Time at={code.expires_at} />
            </span>
          </p>
          <p class="muted">{effectOf(code)}</p>
          <Problem message={action.error} />
        </div>
        <button
          type="button"
          aria-label={`Cancel code ${code.id}`}
          onClick={({ detail }) => detail < 2 && action.run(() => api.cancelCodes(channel, code.id))}
        >
          Cancel code
        </button>
      </div>
    </li>
  );
}

/** Their words stay in history until they are forgotten. */
function Former(props: {
  readonly people: readonly HistoryPerson[];
  readonly onDone: (note: string) => void;
}): VNode | null {
  if (props.people.length === 0) return null;
  return (
    <details class="former">
      <summary>No longer paired: {counted(props.people.length, "person", "people")}</summary>
      <ul class="rows">
        {props.people.map((person) => (
          <li key={person.key}>
            <div>
              <span class="grow">
                <a
                  href={linkTo("history", {
                    channel: person.channel,
                    sender: person.sender_id ?? person.key,
                  })}
                >
                  {nameOf(person)}
                </a>
              </span>
              <ForgetButton person={person} onDone={props.onDone} />
            </div>
          </li>
        ))}
      </ul>
    </details>
  );
}
