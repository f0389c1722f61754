import { CofferError, type Conversation, type TurnQuery } from "@coffer/channel-core";
import type { z } from "zod";
import type * as api from "../client/types.ts";
import { channelNamed } from "../names.ts";
import type { AdminApiOptions } from "../options.ts";
import { KnownPeople, personKeyOf, presentHistoryPerson } from "../people.ts";
import { period } from "../period.ts";
import { presentConversation, presentOutline, presentTurn, withStyledReply } from "../present.ts";
import { type Route, route } from "../route.ts";
import * as answers from "../schemas/answers.ts";
import * as requests from "../schemas/requests.ts";
import { usageRoute } from "./usage.ts";

type Filters = Pick<z.output<typeof requests.turns>, "channel" | "sender" | "since" | "until">;

export function historyRoutes(options: AdminApiOptions): Route[] {
  const { store } = options.switchboard;

  function narrowedBy({ channel, sender, ...times }: Filters): Omit<TurnQuery, "limit"> {
    const { since, until } = period(times.since, times.until);
    return {
      channel: channel && channelNamed(options.switchboard, channel),
      person: personKeyOf(sender),
      since: since?.getTime(),
      until: until?.getTime(),
    };
  }

  async function find(id: string): Promise<Conversation> {
    const conversation = await store.conversation(id);
    if (conversation) return conversation;
    throw new CofferError(
      "NO_SUCH_CONVERSATION",
      "No conversation has that id. Take one from the list of conversations.",
    );
  }

  async function withPeople(conversations: readonly Conversation[]): Promise<api.Conversation[]> {
    const people = await KnownPeople.read(store);
    return conversations.map((one) => ({ ...presentConversation(one), person: people.ofLane(one.laneId) }));
  }

  async function byActivity(query: TurnQuery): Promise<api.Conversation[]> {
    const turns = await store.turns({ ...query, latest: true });
    const found = await Promise.all(turns.map(({ conversationId }) => store.conversation(conversationId)));
    const lastTurns = new Map(turns.map((turn) => [turn.conversationId, presentOutline(turn)]));
    const conversations = await withPeople(found.filter((one) => one !== undefined));
    return conversations.map((one) => ({ ...one, last_turn: lastTurns.get(one.id) }));
  }

  /** A page by activity starts at a turn, since a conversation can move while it is read. */
  async function turnAt(id: string | undefined): Promise<string | undefined> {
    return id && ((await store.turns({ conversationId: id, limit: 1 }))[0]?.id ?? id);
  }

  async function listTurns(query: TurnQuery, replies?: "styled"): Promise<api.Turn[]> {
    const [found, people] = await Promise.all([store.turns(query), KnownPeople.read(store, query.channel)]);
    const turns = found
      .map((turn) => ({ ...presentTurn(turn), person: people.ofLane(turn.laneId) }))
      .reverse();
    return replies ? turns.map(withStyledReply) : turns;
  }

  return [
    route(
      {
        method: "GET",
        path: "/api/conversations",
        summary: "A page of conversations",
        query: requests.conversations,
        answer: answers.conversation.array(),
      },
      async ({ query: { order, limit, before, after, ...filters } }) => {
        const query = { ...narrowedBy(filters), limit };
        if (order || filters.sender || filters.since || filters.until) {
          return (
            await byActivity({ ...query, before: await turnAt(before), after: await turnAt(after) })
          ).reverse();
        }
        return (
          await withPeople(await store.conversations({ channel: query.channel, limit, before, after }))
        ).reverse();
      },
    ),
    route(
      {
        method: "GET",
        path: "/api/conversations/:id",
        summary: "One conversation",
        answer: answers.conversation,
      },
      async ({ param }) => {
        const conversation = await find(param("id"));
        const people = await KnownPeople.read(store, conversation.channel);
        return { ...presentConversation(conversation), person: people.ofLane(conversation.laneId) };
      },
    ),
    route(
      {
        method: "GET",
        path: "/api/conversations/:id/turns",
        summary: "A page of a conversation's transcript",
        query: requests.transcript,
        answer: answers.turn.array(),
      },
      async ({ param, query: { replies, q: text, ...page } }) => {
        const { id: conversationId } = await find(param("id"));
        return listTurns({ ...page, conversationId, text }, replies);
      },
    ),
    route(
      {
        method: "GET",
        path: "/api/turns",
        summary: "A page of turns from all conversations, or of those that have a text",
        query: requests.turns,
        answer: answers.turn.array(),
      },
      ({ query: { state: states, q: text, replies, limit, before, after, ...filters } }) =>
        listTurns({ ...narrowedBy(filters), states, text, limit, before, after }, replies),
    ),
    route(
      {
        method: "GET",
        path: "/api/turns/:id",
        summary: "One turn",
        query: requests.transcript.pick({ replies: true }),
        answer: answers.turn,
      },
      async ({ param, query }) => {
        const [turn] = await listTurns({ id: param("id"), limit: 1 }, query.replies);
        if (turn) return turn;
        throw new CofferError("NO_SUCH_TURN", "No turn has that id. It may have expired or been erased.");
      },
    ),
    route(
      {
        method: "GET",
        path: "/api/history/names",
        summary: "The channels, agents and people that history knows, also those that have left the config",
        answer: answers.historyNames,
      },
      async () => {
        const people = (await KnownPeople.read(store)).all().map(presentHistoryPerson);
        const channels = [
          ...options.switchboard.health().map(({ name }) => name),
          ...people.map(({ channel }) => channel),
        ];
        const agents = (await store.usage({})).map(({ agentKey }) => agentKey);
        return { channels: [...new Set(channels)].sort(), agents: [...new Set(agents)], people };
      },
    ),
    route(
      {
        method: "POST",
        path: "/api/turns/:id/stop",
        summary: "Interrupt a running turn. The turns behind it still run",
        answer: answers.done,
      },
      async ({ param }) => {
        await options.switchboard.stopTurn(param("id"));
        return answers.DONE;
      },
    ),
    usageRoute(options),
  ];
}
