import { type AuditRecord, subjectsOf } from "@coffer/audit-store";
import type { PairingRecord, Store } from "@coffer/channel-core";
import { splitLaneId } from "@coffer/channel-core/store";
import type * as api from "./client/types.ts";

const SENDER = "sender:";

/** The key of the person with that id on their platform, which may also be written as the audit log does. */
export function personKeyOf(sender: string | undefined): string | undefined {
  return sender && (/^(sender|chat):/.test(sender) ? sender : SENDER + sender);
}

/** Everyone who is or was paired, as read at one moment. */
export class KnownPeople {
  readonly #byPeer: ReadonlyMap<string, PairingRecord>;
  readonly #byKey = new Map<string, PairingRecord>();

  static async read(store: Store, channel?: string): Promise<KnownPeople> {
    return new KnownPeople(await store.pairings({ channel }));
  }

  private constructor(pairings: readonly PairingRecord[]) {
    this.#byPeer = new Map(pairings.map((pairing) => [pairing.peerId, pairing]));
    for (const pairing of pairings) {
      const key = `channel:${pairing.channel} ${pairing.person}`;
      if (pairing.name !== null || !this.#byKey.has(key)) this.#byKey.set(key, pairing);
    }
  }

  /** One pairing for each person, sorted by channel and key. */
  all(): PairingRecord[] {
    return [...this.#byKey].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, pairing]) => pairing);
  }

  ofLane(laneId: string): api.HistoryPerson | null {
    const pairing = this.#byPeer.get(splitLaneId(laneId).peerId);
    return pairing ? presentHistoryPerson(pairing) : null;
  }

  /** The name is not covered by the record's hash, unless its details have it too. */
  named(record: AuditRecord): AuditRecord & { sender_name: string | null } {
    const { sender } = subjectsOf(record);
    const key = `${record.resource} ${sender === undefined ? record.actor : SENDER + sender}`;
    const sender_name = record.details.sender_name?.toString() ?? this.#byKey.get(key)?.name ?? null;
    return { ...record, sender_name };
  }
}

export function presentHistoryPerson({ channel, person, name }: PairingRecord): api.HistoryPerson {
  const sender_id = person.startsWith(SENDER) ? person.slice(SENDER.length) : null;
  return { channel, key: person, sender_id, sender_name: name };
}
