import { parseWhen, toCsv } from "@coffer/audit-store";
import { CofferError, type Logger } from "@coffer/channel-core";
import { download, encodeInChunks, jsonArray } from "../download.ts";
import { agentNamed, channelNamed } from "../names.ts";
import type { AdminApiOptions } from "../options.ts";
import { type Route, route } from "../route.ts";
import * as answers from "../schemas/answers.ts";
import * as requests from "../schemas/requests.ts";

const PAGE = 100;

export function auditRoutes({ audit, switchboard }: AdminApiOptions, logger: Logger): Route[] {
  return [
    route(
      {
        method: "GET",
        path: "/api/audit",
        summary: "Audit records, oldest first, streamed",
        query: requests.audit,
        media: ["application/json", "text/csv"],
        answer: answers.auditRecord.array(),
      },
      async ({ query: { format, since, until, channel, agent, limit, ...filter } }) => {
        const records = audit.stream({
          ...filter,
          ...period(since, until),
          channel: channel && channelNamed(switchboard, channel),
          agent: agent && (await agentNamed(switchboard, agent)),
          // CSV is an export, and nothing in it would show that it was cut.
          limit: limit ?? (format === "csv" ? 0 : PAGE),
        });
        const [text, type] =
          format === "csv"
            ? [toCsv(records), "text/csv; charset=utf-8"]
            : [jsonArray(records), "application/json"];
        return download(encodeInChunks(text), { "content-type": type }, logger);
      },
    ),
    route(
      {
        method: "POST",
        path: "/api/audit/verify",
        summary: "Check the audit log's hash chains",
        body: requests.verify,
        answer: answers.verification,
      },
      async ({ body }) => {
        const { ok, records, heads, firstBad } = await audit.verify(body);
        return {
          ok,
          records,
          heads: [...heads],
          problem: firstBad
            ? { id: firstBad.id, resource: firstBad.resource, message: firstBad.reason }
            : null,
        };
      },
    ),
  ];
}

function period(from: string | undefined, to: string | undefined): { since?: Date; until?: Date } {
  const now = Date.now();
  const since = from === undefined ? undefined : parseWhen(from, now);
  const until = to === undefined ? undefined : parseWhen(to, now, "end");
  if (since && until && since > until) {
    throw new CofferError(
      "INVALID_TIME",
      `"since" is later than "until", so nothing could match. Swap them.`,
    );
  }
  return { since, until };
}
