import type { AdapterState, Envelope, Gap, Timeline } from "@coffer/channel-core";
import type { Client } from "../api/client.ts";
import { passedEvents } from "./passed.ts";
import type { Reader } from "./reader.ts";
import { historyPage, type Message, timeOf } from "./shapes.ts";

const PAGE = 199;

/** What catching up on one chat needs. */
export interface HistorySource {
  readonly client: Client;
  readonly reader: Reader;
  readonly state: AdapterState;
  /** How many messages from before the gap are checked for a thread that Coffer has not met. At most 800. */
  readonly lookBack: number;
}

/**
 * Slack has no list of a conversation's threads. Its history comes newest first and holds no replies, but each
 * message says when it was last replied to, so reading back past the gap shows which threads to read.
 */
export async function readHistory(source: HistorySource, gap: Gap): Promise<Timeline[]> {
  const { reader, state, lookBack } = source;
  const { chat, since, call, signal } = gap;
  const missed: Message[] = [];
  const active = new Set<string>();
  const unchecked = new Set(await reader.threads.list(state, chat.chatId));
  const passed = await passedEvents(state, chat.chatId, since);
  let olderCount = 0;
  let extraPages = 0;
  for await (const page of pages(source, gap, "conversations.history", { limit: lookBack + PAGE })) {
    for (const message of page) {
      unchecked.delete(message.ts);
      const { latest_reply, reply_count } = message;
      if (latest_reply ? timeOf(latest_reply) >= since : reply_count) active.add(message.ts);
      if (timeOf(message.ts) >= since) missed.push(message);
      else olderCount++;
    }
    // Older threads cost a call each, and one more page may settle many of them.
    if (olderCount >= lookBack && ++extraPages >= unchecked.size) break;
  }

  async function* envelopes(list: AsyncIterable<Message> | Iterable<Message>): AsyncGenerator<Envelope> {
    for await (const message of list) {
      const envelope = await call(() => reader.message(chat.chatId, message, state, signal));
      if (envelope && !passed.has(envelope.eventId)) yield envelope;
    }
  }

  async function* replies(ts: string): AsyncGenerator<Message> {
    const range = { ts, oldest: (since / 1000).toFixed(6), inclusive: true, limit: PAGE };
    for await (const page of pages(source, gap, "conversations.replies", range)) {
      yield* page.filter((message) => message.ts !== ts);
    }
  }

  const threads = [...new Set([...active, ...unchecked])];
  const until = missed[0] && timeOf(missed[0].ts);
  return [
    { until, messages: envelopes(missed.reverse()) },
    ...threads.map((ts) => ({ from: timeOf(ts), messages: envelopes(replies(ts)) })),
  ];
}

async function* pages(
  { client }: HistorySource,
  { chat, call, signal }: Gap,
  method: string,
  range: Record<string, unknown>,
): AsyncGenerator<Message[]> {
  let cursor: string | undefined;
  do {
    const parameters = { ...range, channel: chat.chatId, cursor };
    const page = await call(() => client.read(method, parameters, historyPage, signal));
    yield page.messages;
    cursor = page.response_metadata.next_cursor;
  } while (cursor);
}
