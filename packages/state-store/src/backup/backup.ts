import { createHash, randomBytes } from "node:crypto";
import type { Connection, Engine } from "../engine.ts";
import { runningError } from "../errors.ts";
import { closingLine, FORMAT, rowLine, TABLES, VERSION } from "./format.ts";

const ROWS_PER_FETCH = 250;

export async function* writeBackup(engine: Engine): AsyncGenerator<Uint8Array> {
  const prefix = `backup_${randomBytes(6).toString("hex")}_`;
  const selects = new Map(
    Array.from(TABLES, ([table, columns]) => [
      prefix + table,
      `select row_to_json(r)::text as row from (select ${columns} from coffer.${table}) r`,
    ]),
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
        const rows = await cursors.query<{ row: string }>(next);
        if (rows.length === 0) break;
        count += rows.length;
        yield hashed(rows.map(({ row }) => rowLine(table, row)));
      }
    }
    yield Buffer.from(`${closingLine(count, hash.digest("hex"))}\n`);
  } catch (error) {
    throw runningError(error);
  } finally {
    cursors?.release();
  }
}
