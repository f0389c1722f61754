import { createHash } from "node:crypto";
import { CofferError } from "@coffer/channel-core";
import { closingLine, FORMAT, parseRowLine, upgradeRow, VERSION } from "./format.ts";

const BATCH_CHARACTERS = 1_000_000;
const MAX_HEADER_CHARACTERS = 4096;
const MAX_LINE_CHARACTERS = 256_000_000;

/** Rows of one table, each as JSON. */
export interface Batch {
  readonly table: string;
  readonly rows: string[];
}

/** What a backup's first line says. */
export interface Header {
  readonly version: number;
  readonly takenAt: Date;
}

export function damaged(problem: string): CofferError {
  return new CofferError(
    "BACKUP_DAMAGED",
    `${problem} Nothing was restored. Use a whole file from coffer backup.`,
  );
}

/** Its batches can be trusted only once it has ended without an error. */
export async function* readBackup(
  source: AsyncIterable<Uint8Array>,
  onHeader: (header: Header) => void,
): AsyncGenerator<Batch> {
  const hash = createHash("sha256");
  let part: "header" | "rows" | "end" = "header";
  let batch: Batch | undefined;
  let batchSize = 0;
  let count = 0;

  for await (const line of lines(source, () =>
    part === "header" ? MAX_HEADER_CHARACTERS : MAX_LINE_CHARACTERS,
  )) {
    const row = part === "rows" && parseRowLine(line);
    if (row) {
      if (batch?.table !== row.table || batchSize > BATCH_CHARACTERS) {
        if (batch) yield batch;
        batch = { table: row.table, rows: [] };
        batchSize = 0;
      }
      batch.rows.push(upgradeRow(row.table, row.rowJson));
      batchSize += line.length;
      count++;
    } else if (part === "header") {
      onHeader(readHeader(line));
      part = "rows";
    } else if (part === "rows" && line === closingLine(count, hash.copy().digest("hex"))) {
      part = "end";
    } else {
      throw damaged(`The backup is damaged or cut short: it fails its check after ${count} rows.`);
    }
    hash.update(`${line}\n`);
  }
  if (part === "header") throw damaged("The file is empty.");
  if (part === "rows") throw damaged(`The backup is cut short after ${count} rows.`);
  if (batch) yield batch;
}

function readHeader(line: string): Header {
  const version = new RegExp(`^\\{"format":"${FORMAT}","version":(\\d+)[,}]`).exec(line)?.[1];
  if (!version) throw damaged("This is not a Coffer backup. If it is compressed, unpack it first.");
  if (Number(version) <= VERSION) {
    const takenAt = new Date(/"created_at":"([^"]*)"/.exec(line)?.[1] ?? Number.NaN);
    if (Number.isNaN(takenAt.getTime())) throw damaged("The backup is damaged: its first line has no date.");
    return { version: Number(version), takenAt };
  }
  throw new CofferError(
    "BACKUP_TOO_NEW",
    `The backup has format version ${version}, and this release reads up to ${VERSION}. Upgrade Coffer.`,
  );
}

/** Not `readline`, which has no limit on a line and also breaks at U+2028, which JSON leaves as it is. */
async function* lines(source: AsyncIterable<Uint8Array>, limit: () => number): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let open = "";
  for await (const chunk of source) {
    const pieces = decoder.decode(chunk, { stream: true }).split("\n");
    const rest = pieces.pop();
    for (const piece of pieces) {
      const line = (open + piece).trim();
      open = "";
      if (line) yield line;
    }
    open += rest;
    if (open.length > limit()) throw damaged("This is not a Coffer backup: a line of it is too long.");
  }
  if (open.trim()) yield open.trim();
}
