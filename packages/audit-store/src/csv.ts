import { type AuditRecord, subjectsOf } from "./records.ts";

const COLUMNS = [
  "id",
  "at",
  "event_type",
  "actor",
  "resource",
  "details",
  "hash",
  "agent",
  "sender_id",
  "sender_name",
];
const CHUNK_SIZE = 500;

/** A record, with a name for its sender where its details have none. */
type Named = AuditRecord & { readonly sender_name?: string | null };

/** A header, then a line for each record, in chunks. No cell can run as a formula in a spreadsheet. */
export async function* toCsv(records: AsyncIterable<Named> | Iterable<Named>): AsyncIterable<string> {
  const { stringify } = await import("csv-stringify/sync");
  const chunk: object[] = [];
  let header = true;
  const flush = (): string => stringify(chunk.splice(0), { columns: COLUMNS, header, escape_formulas: true });
  for await (const record of records) {
    const { agent, sender } = subjectsOf(record);
    const sender_name = record.sender_name ?? record.details.sender_name;
    if (chunk.push({ ...record, agent, sender_id: sender, sender_name }) < CHUNK_SIZE) continue;
    yield flush();
    header = false;
  }
  if (header || chunk.length > 0) yield flush();
}
