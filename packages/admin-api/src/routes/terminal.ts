import type { Adoption } from "@coffer/channel-core";
import { channelNamed } from "../names.ts";
import type { AdminApiOptions } from "../options.ts";
import { type Route, route } from "../route.ts";
import * as schemas from "../schemas/terminal.ts";

/** They reach the operator's own sessions, so a console's sign-in is not enough. */
export function terminalRoutes({ switchboard }: AdminApiOptions): Route[] {
  const present = ({ conversationId, agentKey, title }: Adoption) => ({
    conversation_id: conversationId,
    agent_key: agentKey,
    title,
  });
  return [
    route(
      {
        method: "GET",
        path: "/api/terminal-session",
        summary: "What a terminal needs to continue a conversation",
        access: "token",
        query: schemas.sessionQuery,
        answer: schemas.session,
      },
      async ({ query }) => {
        const session = await switchboard.session(query.conversation);
        return { ...present(session), resume: session.resume, workplace: session.workplace };
      },
    ),
    route(
      {
        method: "POST",
        path: "/api/channels/:name/adoptions",
        summary: "Open a conversation from a terminal session",
        access: "token",
        body: schemas.adopt,
        answer: schemas.adoption,
      },
      async ({ param, body }) =>
        present(await switchboard.adopt(channelNamed(switchboard, param("name")), body)),
    ),
  ];
}
