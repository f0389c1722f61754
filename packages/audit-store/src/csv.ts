import type { AuditRecord } from "./records.ts";

const COLUMNS = ["id", "at", "event_type", "actor", "resource", "details", "hash"];
const CHUNK_SIZE = 500;

/** A header, then a line for each record, in chunks. No cell can run as a formula in a spreadsheet. */
export async function* toCsv(
  records: AsyncIterable<AuditRecord> | Iterable<AuditRecord>,
): AsyncIterable<string> {
  const { stringify } = await import("csv-stringify/sync");
  const chunk: AuditRecord[] = [];
  let header = true;
  const flush = (): string => stringify(chunk.splice(0), { columns: COLUMNS, header, escape_formulas: true });
  for await (const record of records) {
    if (chunk.push(record) < CHUNK_SIZE) continue;
    yield flush();
    header = false;
  }
  if (header || chunk.length > 0) yield flush();
}
