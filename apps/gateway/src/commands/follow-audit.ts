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

/** Prints each record after that id as a line of JSON, for good. With no id and no `since`, it starts at the end. */
export async function followAudit(query: AuditQuery): Promise<never> {
  let after = query.after ?? (query.since === undefined ? undefined : 0);

  async function printNew(client: AdminClient): Promise<void> {
    // Read first, so that what follows covers it. A filter then never has to pass the same records again.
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

  // By itself, because the embedded database must not stay open here: no gateway could then start.
  await withClient(printNew);
  for (let isWaiting = false; ; await sleep(RETRY_MS)) {
    try {
      await withClient(
        async (client) => {
          for (; ; await sleep(POLL_MS)) {
            await printNew(client);
            isWaiting = false;
          }
        },
        { waitsForTurn: true },
      );
    } catch (error) {
      if (!PASSING.some((code) => isCofferError(error, code))) throw error;
      if (!isWaiting)
        process.stderr.write("Waiting for the gateway or its database. No record will be missed.\n");
      isWaiting = true;
    }
  }
}
