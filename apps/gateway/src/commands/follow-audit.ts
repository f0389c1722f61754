import { setTimeout as sleep } from "node:timers/promises";
import type { AdminClient, AuditQuery } from "@coffer/admin-api/client";
import { isCofferError } from "@coffer/agent-registry";
import { inert, print } from "../terminal/output.ts";
import { withClient } from "../wiring/connect.ts";

const PAGE = 1000;
const POLL_MS = 250;
const RETRY_MS = 1000;
/** What a restart of the gateway or of its database looks like from here. */
const PASSING = ["NOT_RUNNING", "UNREACHABLE", "CUT_SHORT", "STORE_UNAVAILABLE", "STORE_CLOSED"];

/** Prints records as lines of JSON until it is stopped. With no `after` and no `since`, it starts at the end. */
export async function followAudit(query: AuditQuery): Promise<never> {
  let after = query.after ?? (query.since === undefined ? undefined : 0);

  async function printNew(client: AdminClient): Promise<void> {
    // The pages below cover at least this id. The next poll starts there, and so rescans nothing that a filter skipped.
    const newest = (await client.audit({ limit: 1 }))[0]?.id ?? 0;
    after ??= newest;
    for (let count = PAGE; count === PAGE; ) {
      const records = await client.audit({ ...query, after, limit: PAGE });
      count = records.length;
      if (count > 0) await print(records.map((record) => inert(JSON.stringify(record))).join("\n"));
      after = records.at(-1)?.id ?? after;
    }
    after = Math.max(after, newest);
  }

  // The first read has a connection of its own. Keeping the embedded database open would stop a gateway from starting.
  await withClient(printNew);
  let isWaiting = false;
  for (;;) {
    try {
      await withClient(
        async (client) => {
          for (;;) {
            await printNew(client);
            isWaiting = false;
            await sleep(POLL_MS);
          }
        },
        { waitsForTurn: true },
      );
    } catch (error) {
      if (!PASSING.some((code) => isCofferError(error, code))) throw error;
      if (!isWaiting)
        process.stderr.write("Waiting for the gateway or its database. No record will be missed.\n");
      isWaiting = true;
      await sleep(RETRY_MS);
    }
  }
}
