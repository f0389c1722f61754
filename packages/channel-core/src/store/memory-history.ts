import { splitLaneId } from "./lane-id.ts";
import type { MemoryState } from "./memory-state.ts";
import { actorOf, personBusy } from "./people.ts";
import type { Turn } from "./records.ts";
import { foldText, searchedText } from "./search-text.ts";
import type { Forgotten, PairingRecord, PersonQuery, TurnQuery } from "./store.ts";

// What `memoryStore` does by person and by text.

export function pairings(state: MemoryState, query: PersonQuery): PairingRecord[] {
  return [...state.everPaired.values()]
    .map(({ channel, peer }) => {
      const person = actorOf(peer);
      const record = state.channel(channel).records.get("person")?.get(person);
      return { peerId: peer.id, channel, person, name: Object(record?.value).name ?? peer.senderName };
    })
    .filter(
      ({ channel, person }) => channel === (query.channel ?? channel) && person === (query.person ?? person),
    )
    .sort((a, b) => (a.peerId < b.peerId ? -1 : 1));
}

/** Undefined if the query names no person. */
export function peerIdsOf(state: MemoryState, query: PersonQuery): Set<string> | undefined {
  if (query.person === undefined) return undefined;
  return new Set(pairings(state, query).map(({ peerId }) => peerId));
}

export function turns(state: MemoryState, query: TurnQuery): Turn[] {
  const { states, retried, since = -Infinity, until = Infinity, latest } = query;
  const peerIds = peerIdsOf(state, query);
  const text = foldText(query.text ?? "").trim();
  const isLatest = ({ id, conversationId }: Turn): boolean =>
    state.turns.page({ conversationId, limit: 1 }, () => true)[0]?.id === id;
  return state.turns.page(
    query,
    (turn) =>
      (query.ids?.includes(turn.id) ?? true) &&
      (states?.includes(turn.state) ?? true) &&
      turn.retried === (retried ?? turn.retried) &&
      turn.createdAt >= since &&
      turn.createdAt < until &&
      (peerIds?.has(splitLaneId(turn.laneId).peerId) ?? true) &&
      (!latest || isLatest(turn)) &&
      (!text || searchedText(turn).includes(text)),
  );
}

export function forget(state: MemoryState, channel: string, person: string): Forgotten {
  const peerIds = pairings(state, { channel, person }).map(({ peerId }) => peerId);
  const isTheirs = ({ laneId }: { readonly laneId: string }): boolean =>
    peerIds.includes(splitLaneId(laneId).peerId);
  const namesTheirPeer = (content: unknown): boolean => {
    const { peerId, laneId } = Object(content);
    return isTheirs({ laneId: String(peerId ?? laneId) });
  };
  const { openTurns, outbox, inbox, records } = state.channel(channel);
  if ([...openTurns.values()].some(isTheirs)) throw personBusy();

  deleteFrom(state.lanes, ({ id }) => isTheirs({ laneId: id }));
  deleteFrom(outbox, isTheirs);
  deleteFrom(inbox, ({ payload }) => namesTheirPeer(payload));
  for (const [kind, ofKind] of records) {
    if (kind !== "person")
      deleteFrom(ofKind, (record) => record.person === person || namesTheirPeer(record.value));
  }
  return { turns: state.turns.remove(isTheirs), conversations: state.conversations.remove(isTheirs) };
}

function deleteFrom<Item>(items: Map<string, Item>, test: (item: Item) => boolean): void {
  for (const [key, item] of items) if (test(item)) items.delete(key);
}
