import { v7 as newId } from "uuid";
import type { AdapterState } from "../adapter/host.ts";
import type { JobOf } from "../intake/inbox-job.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Change } from "../store/change.ts";
import { actorOf } from "../store/people.ts";
import type { KeyedRecord } from "../store/records.ts";
import { cleanDeep, storable } from "../support/clean.ts";

const KIND = "adapter";

type StateJob = JobOf<"adapter-state">;

/** An adapter's state, as keyed records. Any instance reads them, and `write` has the leader change one. */
export function adapterState(
  { store, name }: ChannelSettings,
  write: (job: StateJob) => Promise<void>,
): AdapterState {
  async function read(query: { key: string } | { prefix: string }): Promise<KeyedRecord[]> {
    const records = await store.records(name, KIND, query);
    return records.filter(({ expiresAt }) => expiresAt === undefined || expiresAt > Date.now());
  }
  return {
    get: async (key) => (await read({ key: storable(key) }))[0]?.value,
    entries: async (prefix) =>
      (await read({ prefix: storable(prefix) })).map(({ key, value }) => [key, value]),
    set: (key, value, { ttlMs, senderId } = {}) =>
      write({
        id: newId(),
        type: "adapter-state",
        key: storable(key),
        value: cleanDeep(value, storable),
        ...(ttlMs !== undefined && { expiresAt: Date.now() + Math.round(ttlMs) }),
        ...(senderId !== undefined && { person: actorOf({ senderId, chatId: "" }) }),
      }),
    delete: (key) => write({ id: newId(), type: "adapter-state", key: storable(key) }),
  };
}

export function stateChange({ key, value, expiresAt, person }: StateJob): Change {
  if (value === undefined) return { type: "record-removed", kind: KIND, key };
  return { type: "record-saved", record: { kind: KIND, key, value, expiresAt, person } };
}
