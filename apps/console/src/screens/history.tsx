import type { Conversation, Turn } from "@coffer/admin-api/client";
import { History as HistoryIcon, SearchX } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { linkTo, linkToTurn, place } from "../data/router.ts";
import { api } from "../data/session.ts";
import { useNames } from "../data/shared-queries.ts";
import { usePage } from "../data/use-page.ts";
import { joined, nameOf, titleOf } from "../format.ts";
import { Badge, Empty, Loaded, Page, Pager, Time } from "../parts/basics.tsx";
import { Choice, PeriodFilter, peopleOptions, period, sameOptions, TextFilter } from "../parts/filters.tsx";
import { Transcript } from "./transcript.tsx";

const TYPING_PAUSE_MS = 200;
const CHARACTERS_BEFORE = 40;
const CHARACTERS_AFTER = 160;

type Filter = ReturnType<typeof period> & { readonly channel?: string; readonly sender?: string };

export function History(): VNode {
  const { id } = place.value;
  return id ? <Transcript id={id} /> : <Finder />;
}

function Finder(): VNode {
  const { q = "", channel, sender } = place.value.query;
  const names = useNames().data;
  const filter = { channel, sender, ...period() };
  const [phrase, setPhrase] = useState(q.trim());
  useEffect(() => {
    const timer = setTimeout(() => setPhrase(q.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [q]);
  return (
    <Page title="History" lead="Every conversation, with the latest activity first.">
      <search class="filters">
        <TextFilter name="q" label="Search" placeholder="Words in a prompt or a reply" />
        <Choice name="sender" label="Person" options={peopleOptions(names)} />
        <Choice name="channel" label="Channel" options={sameOptions(names?.channels)} />
        <PeriodFilter />
      </search>
      {phrase ? <Matches phrase={phrase} filter={filter} /> : <Conversations filter={filter} />}
    </Page>
  );
}

function Conversations({ filter }: { readonly filter: Filter }): VNode {
  const page = usePage<Conversation>(
    ["conversations", filter],
    (cursor) => api.conversations({ ...filter, ...cursor, order: "activity" }),
    ({ id, last_turn }) => last_turn?.id ?? id,
  );
  const nothing = Object.values(filter).some(Boolean) ? (
    <NoMatch />
  ) : (
    <Empty icon={HistoryIcon} title="No conversations yet">
      One begins with an owner's first message. <a href={linkTo("chat")}>Start one here</a>.
    </Empty>
  );
  return (
    <Rows page={page} empty={nothing}>
      {(conversation) => {
        const { id, person, agent_key, model, channel, last_turn, created_at } = conversation;
        return (
          <li key={id}>
            <a href={linkTo(`history/${id}`)}>
              <span class="grow">
                <span class="line">{titleOf(conversation)}</span>
                <span class="line muted">{joined(person && nameOf(person), agent_key, model, channel)}</span>
              </span>
              {last_turn && last_turn.state !== "done" && <Badge state={last_turn.state} />}
              <span class="muted">
                <Time at={last_turn?.created_at ?? created_at} />
              </span>
            </a>
          </li>
        );
      }}
    </Rows>
  );
}

function Matches({ phrase, filter }: { readonly phrase: string; readonly filter: Filter }): VNode {
  const page = usePage<Turn>(
    ["search", phrase, filter],
    (cursor) => api.turns({ ...filter, ...cursor, q: phrase, replies: "styled" }),
    ({ id }) => id,
  );
  return (
    <Rows page={page} empty={<NoMatch />}>
      {(turn) => (
        <li key={turn.id}>
          <a href={linkToTurn(turn)}>
            <span class="grow">
              <strong class="line">{turn.prompt.slice(0, 200)}</strong>
              <Excerpt turn={turn} phrase={phrase} />
              <span class="line muted">
                {joined(turn.person && nameOf(turn.person), turn.agent_key, turn.channel)} ·{" "}
                <Time at={turn.created_at} />
              </span>
            </span>
          </a>
        </li>
      )}
    </Rows>
  );
}

interface RowsProps<Item> {
  readonly page: ReturnType<typeof usePage<Item>>;
  readonly empty: VNode;
  readonly children: (item: Item) => VNode;
}

/** One page of a list, newest first. */
function Rows<Item>({ page, empty, children: row }: RowsProps<Item>): VNode {
  return (
    <Loaded query={page}>
      {({ items, ...links }) => (
        <>
          <div class="card">
            {items.length === 0 && empty}
            <ul class="rows">{items.toReversed().map((item) => row(item))}</ul>
          </div>
          <Pager {...links} />
        </>
      )}
    </Loaded>
  );
}

/** The words around the phrase. The store also folds accents and widths, so it may not be found again here. */
function Excerpt({ turn, phrase }: { readonly turn: Turn; readonly phrase: string }): VNode {
  const reply = turn.styled_reply?.text ?? turn.reply;
  const pattern = new RegExp(phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"), "i");
  const text = [reply, turn.prompt, turn.reply].find((words) => pattern.test(words)) ?? reply;
  const found = pattern.exec(text);
  const start = found?.index ?? 0;
  const end = start + (found?.[0].length ?? 0);
  return (
    <span class="clamped">
      {start > CHARACTERS_BEFORE && "…"}
      {text.slice(Math.max(0, start - CHARACTERS_BEFORE), start)}
      {found && <mark>{found[0]}</mark>}
      {text.slice(end, end + CHARACTERS_AFTER)}
      {text.length > end + CHARACTERS_AFTER && "…"}
    </span>
  );
}

function NoMatch(): VNode {
  return (
    <Empty icon={SearchX} title="Nothing matches">
      <a href={linkTo("history")}>Clear the search and the filters</a>
    </Empty>
  );
}
