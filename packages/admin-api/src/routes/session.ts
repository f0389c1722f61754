import { CofferError } from "@coffer/channel-core";
import { bearerOf, type Guard } from "../guard.ts";
import { isoTime } from "../present.ts";
import { type Route, route } from "../route.ts";
import * as answers from "../schemas/answers.ts";
import * as requests from "../schemas/requests.ts";

export function sessionRoutes({ tickets, sessions }: Guard): Route[] {
  return [
    route(
      {
        method: "POST",
        path: "/api/tickets",
        summary: "Issue a single-use ticket for a console link, /#ticket=<ticket>",
        access: "token",
        answer: answers.ticket,
      },
      () => {
        const { secret, expiresAt } = tickets.issue();
        return { ticket: secret, expires_at: isoTime(expiresAt) };
      },
    ),
    route(
      {
        method: "POST",
        path: "/api/session",
        summary: "Exchange a ticket for a console session",
        access: "open",
        body: requests.signIn,
        answer: answers.session,
      },
      ({ body }) => {
        if (!tickets.take(body.ticket)) {
          throw new CofferError(
            "INVALID_TICKET",
            "This sign-in link has been used or has expired. Get a new one.",
          );
        }
        const { secret, expiresAt } = sessions.issue();
        return { session: secret, expires_at: isoTime(expiresAt) };
      },
    ),
    route(
      { method: "DELETE", path: "/api/session", summary: "End this console session", answer: answers.done },
      ({ request }) => {
        sessions.take(bearerOf(request));
        return answers.DONE;
      },
    ),
  ];
}
