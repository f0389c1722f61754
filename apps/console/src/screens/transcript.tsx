import type { Turn } from "@coffer/admin-api/client";
import { ChevronLeft, History } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { type Query, useLiveQuery } from "../data/query.ts";
import { linkHere, linkTo, place } from "../data/router.ts";
import { api } from "../data/session.ts";
import { type ListPage, pageOf, START, usePage } from "../data/use-page.ts";
import { joined, moment, nameOf, titleOf } from "../format.ts";
import { Empty, Loaded, Page, Pager } from "../parts/basics.tsx";
import { TurnView } from "../parts/turn-view.tsx";

const NEIGHBOURS = 10;
const replies = "styled";
const idOf = ({ id }: Turn): string => id;

export function Transcript({ id }: { readonly id: string }): VNode {
  const { data: conversation } = useLiveQuery(["conversation", id], () => api.conversation(id));
  const { turn } = place.value.query;
  return (
    <Page
      title={conversation ? titleOf(conversation) : "Conversation"}
      lead={
        conversation &&
        joined(
          conversation.person && nameOf(conversation.person),
          conversation.agent_key,
          conversation.channel,
          `begun ${moment(conversation.created_at)}`,
        )
      }
      actions={
        <a class="button" href={linkTo("history")}>
          <ChevronLeft />
          History
        </a>
      }
    >
      <h2 class="unseen">Turns</h2>
      {turn ? <AroundTurn key={turn} id={id} turnId={turn} /> : <Paged id={id} />}
    </Page>
  );
}

function Paged({ id }: { readonly id: string }): VNode {
  return (
    <Turns page={usePage(["transcript", id], (cursor) => api.transcript(id, { ...cursor, replies }), idOf)} />
  );
}

/** Where a link to a turn leads. */
function AroundTurn({ id, turnId }: { readonly id: string; readonly turnId: string }): VNode {
  const page = useLiveQuery(
    ["around", id, turnId],
    async () => {
      const [earlier, turn, later] = await Promise.all([
        api.transcript(id, { before: turnId, limit: NEIGHBOURS + 1, replies }),
        api.turn(turnId, { replies }),
        api.transcript(id, { after: turnId, limit: NEIGHBOURS + 1, replies }),
      ]);
      const turns = [...earlier.slice(-NEIGHBOURS), turn, ...later.slice(0, NEIGHBOURS)];
      return pageOf(turns, idOf, earlier.length > NEIGHBOURS, later.length > NEIGHBOURS);
    },
    { on: ["audit"], restMs: 1000 },
  );
  const isLoaded = page.data !== undefined;
  useEffect(() => void document.querySelector(".turn[aria-current]")?.scrollIntoView(), [isLoaded]);
  return <Turns page={page} linked={turnId} />;
}

function Turns({ page, linked }: { readonly page: Query<ListPage<Turn>>; readonly linked?: string }): VNode {
  return (
    <Loaded query={page}>
      {({ items, older, newer }) => (
        <>
          <Pager first={older && linkHere({ after: START })} older={older} />
          {items.length === 0 && (
            <Empty icon={History} title="No turns here">
              This conversation has had no prompt, or its turns have expired.
            </Empty>
          )}
          <div class="messages">
            {items.map((turn) => (
              <TurnView key={turn.id} turn={turn} isLinked={turn.id === linked} />
            ))}
          </div>
          <Pager newer={newer} />
        </>
      )}
    </Loaded>
  );
}
