import { ChevronLeft, History } from "lucide-preact";
import type { VNode } from "preact";
import { linkTo, type Place } from "../data/router.ts";
import { api } from "../data/session.ts";
import { usePage } from "../data/use-page.ts";
import { useQuery } from "../data/use-query.ts";
import { moment } from "../format.ts";
import { Empty, Loaded, Page, Pager, Time } from "../parts/basics.tsx";
import { TurnView } from "../parts/turn-view.tsx";
import type { ScreenProps } from "../screen-props.ts";

const UNTITLED = "Untitled conversation";

export function Conversations(props: ScreenProps): VNode {
  return props.place.id ? <Transcript id={props.place.id} place={props.place} /> : <List {...props} />;
}

function List({ status, place }: ScreenProps): VNode {
  const { channel, before } = place.query;
  const page = usePage(place, (limit) => api.conversations({ channel, before, limit }), ["audit"]);
  return (
    <Page
      title="History"
      lead="Every conversation, newest first."
      actions={
        <select
          aria-label="Channel"
          value={channel ?? ""}
          onChange={({ currentTarget }) =>
            location.assign(linkTo("history", { channel: currentTarget.value }))
          }
        >
          <option value="">All channels</option>
          {status.data?.channels.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      }
    >
      <Loaded query={page}>
        {({ items, ...links }) => (
          <>
            <div class="card">
              {items.length === 0 && (
                <Empty icon={History} title="No conversations yet">
                  One begins with an owner's first message. <a href={linkTo("chat")}>Start one here</a>.
                </Empty>
              )}
              <ul class="rows">
                {items.toReversed().map((conversation) => (
                  <li key={conversation.id}>
                    <a href={linkTo(`history/${conversation.id}`)}>
                      <span class="grow">
                        <span class="line">{conversation.title ?? UNTITLED}</span>
                        <span class="line muted">
                          {[conversation.agent_key, conversation.model, conversation.channel]
                            .filter(Boolean)
                            .join(" · ")}
                        </span>
                      </span>
                      <span class="muted">
                        <Time at={conversation.created_at} />
                      </span>
                    </a>
                  </li>
                ))}
              </ul>
            </div>
            <Pager {...links} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Transcript({ id, place }: { readonly id: string; readonly place: Place }): VNode {
  const { data: conversation } = useQuery(() => api.conversation(id));
  const { before } = place.query;
  const page = usePage(place, (limit) => api.transcript(id, { before, limit, replies: "styled" }), ["audit"]);
  return (
    <Page
      title={conversation ? (conversation.title ?? UNTITLED) : "Conversation"}
      lead={
        conversation &&
        `${conversation.agent_key} · ${conversation.channel} · begun ${moment(conversation.created_at)}`
      }
      actions={
        <a class="button" href={linkTo("history")}>
          <ChevronLeft />
          History
        </a>
      }
    >
      <Loaded query={page}>
        {({ items, older, newest }) => (
          <>
            <Pager older={older} />
            {items.length === 0 && (
              <Empty icon={History} title="No turns yet">
                This conversation has had no prompt.
              </Empty>
            )}
            <div class="messages">
              {items.map((turn) => (
                <TurnView key={turn.id} turn={turn} />
              ))}
            </div>
            <Pager newest={newest} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
