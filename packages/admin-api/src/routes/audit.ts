import { parseWhen, toCsv } from "@coffer/audit-store";
import type { Logger } from "@coffer/channel-core";
import { download, encodeInChunks, jsonArray } from "../download.ts";
import type { AdminApiOptions } from "../options.ts";
import { type Route, route } from "../route.ts";
import * as answers from "../schemas/answers.ts";
import * as requests from "../schemas/requests.ts";

export function auditRoutes({ audit }: AdminApiOptions, logger: Logger): Route[] {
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
      ({ query: { format, since, until, ...filter } }) => {
        const now = Date.now();
        const records = audit.stream({
          ...filter,
          since: since === undefined ? undefined : parseWhen(since, now),
          until: until === undefined ? undefined : parseWhen(until, now, "end"),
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
