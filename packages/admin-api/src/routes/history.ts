import { parseWhen } from "@coffer/audit-store";
import { CofferError, type Conversation, type TurnQuery } from "@coffer/channel-core";
import type { Turn } from "../client/types.ts";
import { channelNamed } from "../names.ts";
import type { AdminApiOptions } from "../options.ts";
import { presentConversation, presentTurn, withStyledReply } from "../present.ts";
import { type Route, route } from "../route.ts";
import * as answers from "../schemas/answers.ts";
import * as requests from "../schemas/requests.ts";
import { usageSince } from "../usage-since.ts";

export function historyRoutes(options: AdminApiOptions): Route[] {
  const { store } = options.switchboard;
  const named = (typed?: string): string | undefined => typed && channelNamed(options.switchboard, typed);

  async function find(id: string): Promise<Conversation> {
    const conversation = await store.conversation(id);
    if (conversation) return conversation;
    throw new CofferError(
      "NO_SUCH_CONVERSATION",
      "No conversation has that id. Take one from the list of conversations.",
    );
  }

  async function listTurns(query: TurnQuery, replies?: "styled"): Promise<Turn[]> {
    const turns = (await store.turns(query)).map(presentTurn).reverse();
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
      async ({ query }) => {
        const conversations = await store.conversations({ ...query, channel: named(query.channel) });
        return conversations.map(presentConversation).reverse();
      },
    ),
    route(
      {
        method: "GET",
        path: "/api/conversations/:id",
        summary: "One conversation",
        answer: answers.conversation,
      },
      async ({ param }) => presentConversation(await find(param("id"))),
    ),
    route(
      {
        method: "GET",
        path: "/api/conversations/:id/turns",
        summary: "A page of a conversation's transcript",
        query: requests.transcript,
        answer: answers.turn.array(),
      },
      async ({ param, query: { replies, ...page } }) => {
        const { id: conversationId } = await find(param("id"));
        return listTurns({ ...page, conversationId }, replies);
      },
    ),
    route(
      {
        method: "GET",
        path: "/api/turns",
        summary: "A page of turns from all conversations",
        query: requests.turns,
        answer: answers.turn.array(),
      },
      ({ query: { state: states, replies, ...query } }) =>
        listTurns({ ...query, states, channel: named(query.channel) }, replies),
    ),
    route(
      {
        method: "GET",
        path: "/api/usage",
        summary: "Turns and tokens by agent and model",
        query: requests.usage,
        answer: answers.usageRow.array(),
      },
      async ({ query: { channel, since, by } }) => {
        const query = { channel: named(channel), byDay: by === "day" };
        const rows = await (since ? usageSince(options, parseWhen(since), query) : store.usage(query));
        return rows.map((row) => ({
          day: row.day,
          agent_key: row.agentKey,
          model: row.model,
          turns: row.turns,
          input_tokens: row.inputTokens,
          output_tokens: row.outputTokens,
          cost_usd: row.costUsd,
        }));
      },
    ),
  ];
}
