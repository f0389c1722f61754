import { createHash, randomBytes } from "node:crypto";
import type { Connection, Engine } from "../engine.ts";
import { runningError } from "../errors.ts";
import { closingLine, FORMAT, rowLine, TABLES, VERSION } from "./format.ts";

const ROWS_PER_FETCH = 250;
const BYTES_PER_ROW = 16_384;

/** A fetch is limited in rows alone, so a large row is followed by as many nulls as make up its weight. */
function weighedRows(table: string, columns: string): string {
  return `select case n when 0 then line end as row
    from (select row_to_json(r)::text as line from (select ${columns} from coffer.${table}) r offset 0) lines,
      generate_series(0, octet_length(line) / ${BYTES_PER_ROW}) n`;
}

export async function* writeBackup(engine: Engine): AsyncGenerator<Uint8Array> {
  const prefix = `backup_${randomBytes(6).toString("hex")}_`;
  const selects = new Map(
    Array.from(TABLES, ([table, columns]) => [prefix + table, weighedRows(table, columns)]),
  );
  const hash = createHash("sha256");
  const hashed = (lines: readonly string[]): Uint8Array => {
    const bytes = Buffer.from(`${lines.join("\n")}\n`);
    hash.update(bytes);
    return bytes;
  };

  let cursors: Connection | undefined;
  try {
    cursors = await engine.openCursors(selects);
    yield hashed([JSON.stringify({ format: FORMAT, version: VERSION, created_at: new Date() })]);
    let count = 0;
    for (const table of TABLES.keys()) {
      const next = { text: `fetch ${ROWS_PER_FETCH} from ${prefix}${table}` };
      for (;;) {
        const rows = await cursors.query<{ row: string | null }>(next);
        if (rows.length === 0) break;
        const lines = rows.flatMap(({ row }) => (row === null ? [] : rowLine(table, row)));
        count += lines.length;
        if (lines.length > 0) yield hashed(lines);
      }
    }
    yield Buffer.from(`${closingLine(count, hash.digest("hex"))}\n`);
  } catch (error) {
    throw runningError(error);
  } finally {
    cursors?.release();
  }
}
