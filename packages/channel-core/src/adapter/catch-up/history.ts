import type { Envelope } from "../envelope.ts";
import type { PairedChat } from "../host.ts";

/** The part of one chat's history that may have been missed. */
export interface Gap {
  readonly chat: PairedChat;
  /** Read from this time on, itself included, in milliseconds since 1970. Reading more does no harm. */
  readonly since: number;
  readonly signal: AbortSignal;
  /** Wrap each call to the platform in this. It waits out rate limits and outages, and passes on a refusal. */
  call<Result>(request: () => Promise<Result>): Promise<Result>;
}

/** The messages of a chat itself, or of one of its threads. */
export interface Timeline {
  /** No message is older than this, such as when the thread began. Nothing is read until then is reached. */
  readonly from?: number;
  /** When the chat's newest message was sent, even one that gives no envelope. Talk before it is not read again. */
  readonly until?: number;
  /** Oldest first, each with its `sentAt` and with the `eventId` that it has live. Fetch a page at a time. */
  readonly messages: AsyncIterable<Envelope>;
}

/** Lists the timelines that may have messages in the gap. */
export type HistoryReader = (gap: Gap) => Promise<readonly Timeline[]>;

interface Head {
  readonly at: number;
  /** Undefined until the timeline is first read. */
  readonly envelope?: Envelope;
  readonly rest: AsyncIterator<Envelope>;
}

/**
 * The messages of all the timelines, in the order they were sent. It holds one page of each timeline that has
 * begun and not ended. A timeline that throws is given up, unless `onError` throws too.
 */
export async function* inOrder(
  timelines: readonly Timeline[],
  onError: (error: unknown) => void,
): AsyncGenerator<Envelope> {
  // Newest first, so that the next one is taken from the end.
  const heads: Head[] = timelines
    .map(({ from = 0, messages }) => ({ at: from, rest: messages[Symbol.asyncIterator]() }))
    .sort((a, b) => b.at - a.at);
  for (let head = heads.pop(); head; head = heads.pop()) {
    if (head.envelope) yield head.envelope;
    const next = await head.rest.next().catch(onError);
    if (!next || next.done) continue;
    const at = next.value.sentAt ?? head.at;
    heads.splice(placeOf(at, heads), 0, { at, envelope: next.value, rest: head.rest });
  }
}

function placeOf(at: number, newestFirst: readonly Head[]): number {
  let [low, high] = [0, newestFirst.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if ((newestFirst[middle]?.at ?? 0) >= at) low = middle + 1;
    else high = middle;
  }
  return low;
}
