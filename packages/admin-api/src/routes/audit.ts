import { type AuditRecord, toCsv } from "@coffer/audit-store";
import type { Logger } from "@coffer/channel-core";
import { download, encodeInChunks, jsonArray } from "../download.ts";
import { agentNamed, channelNamed } from "../names.ts";
import type { AdminApiOptions } from "../options.ts";
import { KnownPeople } from "../people.ts";
import { period } from "../period.ts";
import { type Route, route } from "../route.ts";
import * as answers from "../schemas/answers.ts";
import * as requests from "../schemas/requests.ts";
import { verifyTranscripts } from "../verify-transcripts.ts";

const PAGE = 100;

export function auditRoutes(options: AdminApiOptions, logger: Logger): Route[] {
  const { audit, switchboard } = options;

  async function* withNames(records: AsyncIterable<AuditRecord>): AsyncGenerator<AuditRecord> {
    let people: KnownPeople | undefined;
    for await (const record of records) {
      people ??= await KnownPeople.read(switchboard.store);
      yield people.named(record);
    }
  }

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
            ? [toCsv(withNames(records)), "text/csv; charset=utf-8"]
            : [jsonArray(withNames(records)), "application/json"];
        return download(encodeInChunks(text), { "content-type": type }, logger);
      },
    ),
    route(
      {
        method: "POST",
        path: "/api/audit/verify",
        summary: "Check the audit log's hash chains, and each transcript against its digest",
        body: requests.verify,
        answer: answers.verification,
      },
      async ({ body }) => {
        const { records, heads, checkpoints, firstBad } = await audit.verify(body);
        const found = firstBad
          ? { problem: { id: firstBad.id, resource: firstBad.resource, message: firstBad.reason } }
          : await verifyTranscripts(options);
        return {
          ok: !found.problem,
          records,
          heads: [...heads],
          checkpoints: checkpoints && [...checkpoints],
          ...found,
        };
      },
    ),
  ];
}
