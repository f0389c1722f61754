import { channelNamed } from "../names.ts";
import type { AdminApiOptions } from "../options.ts";
import { presentCode, presentPairing, presentPeer, presentStatus } from "../present.ts";
import { type Route, route } from "../route.ts";
import * as answers from "../schemas/answers.ts";
import * as requests from "../schemas/requests.ts";

/** The console polls the status, and a slow agent must not hold up its screens. */
const AGENT_PATIENCE_MS = 400;

export function channelRoutes({ switchboard }: AdminApiOptions): Route[] {
  const named = (typed: string): string => channelNamed(switchboard, typed);

  return [
    route(
      {
        method: "GET",
        path: "/api/status",
        summary: "Channels, peers, agents and backlogs",
        query: requests.status,
        answer: answers.status,
      },
      async ({ query }) =>
        presentStatus(
          await switchboard.status({ patienceMs: AGENT_PATIENCE_MS, agents: query.agents !== "false" }),
        ),
    ),
    route(
      {
        method: "POST",
        path: "/api/channels/:name/pairing-codes",
        summary: "Issue a pairing code",
        body: requests.pairing,
        answer: answers.pairing,
      },
      async ({ param, body }) => presentPairing(await switchboard.pair(named(param("name")), body)),
    ),
    route(
      {
        method: "GET",
        path: "/api/channels/:name/pairing-codes",
        summary: "The codes that are still open, without their text",
        answer: answers.openCode.array(),
      },
      async ({ param }) => (await switchboard.codes(named(param("name")))).map(presentCode),
    ),
    route(
      {
        method: "DELETE",
        path: "/api/channels/:name/pairing-codes",
        summary: "Cancel every open code",
        answer: answers.openCode.array(),
      },
      async ({ param }) => (await switchboard.cancelCodes(named(param("name")))).map(presentCode),
    ),
    route(
      {
        method: "DELETE",
        path: "/api/channels/:name/pairing-codes/:id",
        summary: "Cancel one open code",
        answer: answers.openCode.array(),
      },
      async ({ param }) =>
        (await switchboard.cancelCodes(named(param("name")), param("id"))).map(presentCode),
    ),
    route(
      {
        method: "POST",
        path: "/api/channels/:name/unpair",
        summary: "Revoke the peers that match, or all",
        body: requests.unpair,
        answer: answers.revokedPeer.array(),
      },
      async ({ param, body }) => {
        const revoked = await switchboard.unpair(named(param("name")), {
          chatId: body.chat_id,
          senderId: body.sender_id,
        });
        return revoked.map((peer) => ({ ...presentPeer(peer), role: peer.role, rejoins_by: peer.rejoinsBy }));
      },
    ),
    ...(["enable", "disable"] as const).map((action) =>
      route(
        {
          method: "POST",
          path: `/api/channels/:name/${action}`,
          summary: `${action === "enable" ? "Enable" : "Disable"} a channel, and remember it`,
          answer: answers.done,
        },
        async ({ param }) => {
          await switchboard[action](named(param("name")));
          return answers.DONE;
        },
      ),
    ),
    route(
      {
        method: "POST",
        path: "/api/channels/:name/notify",
        summary: "Put a message in the owner's outbox",
        body: requests.notify,
        answer: answers.done,
      },
      async ({ param, body }) => {
        await switchboard.notify(named(param("name")), body.text, { to: body.to, all: body.all });
        return answers.DONE;
      },
    ),
  ];
}
