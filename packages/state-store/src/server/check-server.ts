import { randomBytes } from "node:crypto";
import { CofferError } from "@coffer/channel-core";
import type pg from "pg";
import type { Connection } from "../engine.ts";

const OLDEST_POSTGRES = 14;

type Connect = () => Promise<Connection & { readonly client: pg.Client }>;

/** Refuses a server on which the store could not keep its promises. */
export async function checkServer(connect: Connect): Promise<void> {
  const { client, query, release } = await connect();
  try {
    const [server] = await query<{ version: number; encoding: string; pid: number }>({
      text: `select current_setting('server_version_num')::integer / 10000 as version,
        current_setting('server_encoding') as encoding, pg_backend_pid() as pid`,
    });
    if (!server || server.version < OLDEST_POSTGRES || server.encoding !== "UTF8") {
      throw new CofferError(
        "STORE_MISCONFIGURED",
        `The database is Postgres ${server?.version} with the encoding ${server?.encoding}. ` +
          `Use Postgres ${OLDEST_POSTGRES} or later, and a database created with ENCODING 'UTF8'.`,
      );
    }
    // A pooler greets its clients with a process id of its own making.
    const isDirect = server.pid === (client as pg.Client & { processID: number }).processID;
    if (isDirect || (await keepsItsSession(client, query, connect))) return;
    throw new CofferError(
      "STORE_MISCONFIGURED",
      "The database URL leads to a pooler in transaction mode, where two instances could hold one channel. " +
        "Connect to Postgres directly, or through a pooler in session mode.",
    );
  } finally {
    release();
  }
}

/**
 * Only a client that keeps its session between statements hears what is announced between them.
 * Comparing process ids would not do: a pooler tends to hand a client the session that it last had.
 */
async function keepsItsSession(
  client: pg.Client,
  query: Connection["query"],
  connect: Connect,
): Promise<boolean> {
  const topic = `coffer_probe_${randomBytes(6).toString("hex")}`;
  let heard = false;
  client.on("notification", ({ channel }) => {
    heard ||= channel === topic;
  });
  await query({ text: `listen ${topic}` });
  const other = await connect();
  await other.query({ text: `notify ${topic}` }).finally(other.release);
  // A session passes on its notifications before it is ready for the next statement.
  await query({ text: "select 1" });
  return heard;
}
