import type * as api from "../client/types.ts";
import { channelNamed } from "../names.ts";
import type { AdminApiOptions } from "../options.ts";
import { presentPairing, presentPerson } from "../present.ts";
import { type Route, route } from "../route.ts";
import * as answers from "../schemas/answers.ts";
import * as requests from "../schemas/requests.ts";

export function peopleRoutes({ switchboard }: AdminApiOptions): Route[] {
  const named = (typed: string): string => channelNamed(switchboard, typed);
  const peopleOf = async (channel: string): Promise<api.Person[]> =>
    (await switchboard.people(channel)).map((person) => presentPerson(channel, person));

  return [
    route(
      {
        method: "POST",
        path: "/api/channels/:name/invitations",
        summary: "Issue a pairing code for a member",
        answer: answers.pairing,
      },
      async ({ param }) => presentPairing(await switchboard.invite(named(param("name")))),
    ),
    route(
      {
        method: "GET",
        path: "/api/people",
        summary: "The owners and members of every channel",
        answer: answers.person.array(),
      },
      async () => (await Promise.all(switchboard.health().map(({ name }) => peopleOf(name)))).flat(),
    ),
    route(
      {
        method: "GET",
        path: "/api/channels/:name/people",
        summary: "A channel's owners and members",
        answer: answers.person.array(),
      },
      ({ param }) => peopleOf(named(param("name"))),
    ),
    route(
      {
        method: "POST",
        path: "/api/channels/:name/forget",
        summary: "Erase a person's transcripts, files and agent memory",
        body: requests.forget,
        answer: answers.forgotten,
      },
      ({ param, body }) => switchboard.forget(named(param("name")), { senderId: body.sender_id }),
    ),
  ];
}
