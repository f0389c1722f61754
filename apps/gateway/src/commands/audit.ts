import type { AuditHead, AuditQuery, AuditRecord, Download } from "@coffer/admin-api/client";
import { CofferError } from "@coffer/agent-registry";
import { readTextFile } from "../home/text-file.ts";
import {
  count,
  inert,
  localTime,
  paint,
  print,
  printJson,
  type Reporting,
  report,
  write,
} from "../terminal/output.ts";
import { oneLine, table } from "../terminal/table.ts";
import { withClient } from "../wiring/connect.ts";
import { instant, limitOf, noteCut } from "./filters.ts";
import { followAudit } from "./follow-audit.ts";

/** Details that the line already shows, or that only a program would follow. */
const UNSHOWN = new Set(["channel", "turn_id", "steps_digest"]);

export function listAudit(
  given: Reporting & AuditQuery & { csv?: boolean; follow?: boolean },
): Promise<void> {
  // With --after, the default is every later record and not the newest 100.
  const options = given.after === undefined ? given : { limit: 0, ...given };
  const { json, csv, follow, since, until, ...filter } = options;
  const query = { ...filter, since: instant(since), until: instant(until, "end"), limit: limitOf(options) };
  if (follow) return followAudit(query);
  return withClient(async (client) => {
    const download = await client.exportAudit(csv ? "csv" : "json", query);
    if (csv && !process.stdout.isTTY) {
      for await (const chunk of download) await write(chunk);
    } else if (csv || json) {
      for await (const lines of linesOf(download)) await print(inert(lines.join("\n")));
    } else {
      noteCut(await printRecords(download), options);
    }
  });
}

export async function verifyAudit(options: Reporting & { heads?: string }): Promise<void> {
  const { json, heads: file } = options;
  const heads = file === undefined ? undefined : readHeads(file);
  const result = await withClient((client) => client.verifyAudit(heads));
  if (result.problem) {
    if (json) await printJson(result);
    const { id, resource, message } = result.problem;
    throw new CofferError(
      "AUDIT_BROKEN",
      `The audit log is broken at record ${id} of ${resource}: ${message}`,
    );
  }
  await report(options, result, () => [
    `The audit log is intact: ${count(result.records, "record")}.`,
    !!result.transcripts && `The steps of ${count(result.transcripts, "turn")} match their digests.`,
    ...(result.checkpoints ?? []).map(({ resource, id, at }) =>
      oneLine(`Up to record ${id}, ${resource} expired on ${localTime(at)}. It was checked from there.`),
    ),
    result.heads.length > 0 &&
      `\n${table(
        ["CHAIN", "LAST HASH"],
        result.heads.map(({ resource, hash }) => [resource, hash]),
      )}`,
  ]);
}

/** Returns how many records it printed. */
async function printRecords(download: Download): Promise<number> {
  let shown = 0;
  for await (const lines of linesOf(download)) {
    // The export is one array, with a record on each line.
    const records: AuditRecord[] = lines
      .flatMap((line) => /\{.*\}/s.exec(line) ?? [])
      .map((text) => JSON.parse(text));
    shown += records.length;
    if (records.length > 0) await print(records.map(describe).join("\n"));
  }
  if (shown === 0) await print("No audit record matches.");
  return shown;
}

function describe({ id, at, event_type, actor, resource, details, sender_name }: AuditRecord): string {
  const facts = Object.entries({ ...details, sender_name })
    .filter(([key, value]) => value !== null && !UNSHOWN.has(key))
    .map(([key, value]) => `${key}=${typeof value === "string" ? value : JSON.stringify(value)}`);
  return [
    paint("dim", `${String(id).padStart(5)}  ${localTime(at)}`),
    paint("bold", oneLine(event_type).padEnd(24)),
    oneLine([resource, actor, facts.join(" ")].join("  ")),
  ]
    .join("  ")
    .trimEnd();
}

/** The whole lines of each chunk. */
async function* linesOf(download: Download): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const chunk of download) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split(/\r?\n/);
    rest = lines.pop() ?? "";
    if (lines.length > 0) yield lines;
  }
  if (rest) yield [rest];
}

function readHeads(file: string): AuditHead[] {
  const text = readTextFile(file);
  if (text === undefined) throw new CofferError("FILE_UNREADABLE", `There is no file at ${file}.`);
  try {
    const { heads } = JSON.parse(text);
    if (Array.isArray(heads)) return heads;
  } catch {}
  throw new CofferError("INVALID_HEADS", `${file} holds no heads. Make it with: coffer audit verify --json`);
}
