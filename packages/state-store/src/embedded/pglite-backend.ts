import type { messages, PGlite } from "@electric-sql/pglite";
import { getTypeParser } from "../column-types.ts";
import type { Statement } from "../engine.ts";
import { isStatementError } from "../errors.ts";
import { openDurable } from "./durable-pglite.ts";

type Serializer = typeof import("@electric-sql/pglite").protocol.serialize;

/**
 * One run of Postgres, from its start until it is closed or crashes.
 *
 * It is spoken to in the wire protocol, because PGlite's `query` prepares nothing and, after a panic such as
 * a full disk, sends a further message. A backend that has died never reads that, and the process spins.
 */
export class PGliteBackend {
  readonly #pglite: PGlite;
  readonly #wire: Serializer;
  readonly #prepared = new Set<string>();
  #crashed = false;

  static async start(folder: string): Promise<PGliteBackend> {
    const { protocol } = await import("@electric-sql/pglite");
    return new PGliteBackend(await openDurable(folder), protocol.serialize);
  }

  private constructor(pglite: PGlite, wire: Serializer) {
    this.#pglite = pglite;
    this.#wire = wire;
  }

  /** Once this is true, only a new backend can go on. It recovers from the log. */
  get crashed(): boolean {
    return this.#crashed;
  }

  async run<Row>({ text, values, name = "" }: Statement): Promise<Row[]> {
    const wire = this.#wire;
    try {
      if (!values) return rowsOf(await this.#send(wire.query(text)));
      if (!this.#prepared.has(name)) await this.#send(wire.parse({ name, text }));
      if (name) this.#prepared.add(name);
      await this.#send(wire.bind({ statement: name, values: values.map(asText) }));
      const columns = await this.#send(wire.describe({ type: "P" }));
      return rowsOf(columns.concat(await this.#send(wire.execute({}))));
    } finally {
      if (!this.#crashed) await this.#send(wire.sync());
    }
  }

  async close(): Promise<void> {
    if (!this.#crashed) await this.#pglite.close();
  }

  async #send(message: Uint8Array): Promise<messages.BackendMessage[]> {
    try {
      const answers = await this.#pglite.execProtocolStream(message, { syncToFs: false });
      // PGlite swallows a trap in the WebAssembly code.
      if (answers.length === 0) throw new Error("the embedded database stopped without a word");
      return answers;
    } catch (error) {
      if (!isStatementError(error)) {
        this.#crashed = true;
        await this.#pglite.fs?.closeFs().catch(() => {});
      }
      throw error;
    }
  }
}

function asText(value: unknown): string | null {
  if (value === null || value === undefined) return null;
  if (!Array.isArray(value)) return String(value);
  return `{${value.map((item) => `"${String(item).replaceAll(/["\\]/g, "\\$&")}"`).join()}}`;
}

function rowsOf<Row>(answers: readonly messages.BackendMessage[]): Row[] {
  const rows: Record<string, unknown>[] = [];
  let columns: messages.RowDescriptionMessage["fields"] = [];
  for (const answer of answers) {
    if (answer.name === "rowDescription") columns = (answer as messages.RowDescriptionMessage).fields;
    if (answer.name !== "dataRow") continue;
    const { fields } = answer as messages.DataRowMessage;
    const row: Record<string, unknown> = {};
    for (const [index, { name, dataTypeID }] of columns.entries()) {
      const text = fields[index] ?? null;
      row[name] = text === null ? null : getTypeParser(dataTypeID)(text);
    }
    rows.push(row);
  }
  return rows as Row[];
}
