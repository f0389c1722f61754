import {
  type Address,
  type Envelope,
  failureOf,
  type Gap,
  PlatformError,
  type Timeline,
} from "@coffer/channel-core";
import { z } from "zod";
import type { Client } from "../api/client.ts";
import type { Directory } from "../api/directory.ts";
import { type Channel, channel, idBefore, listOf, message, snowflake, timeOf } from "../api/shapes.ts";
import { readMessage } from "./read-message.ts";

const PAGE = 100;
const TEXT_CHANNEL = 0;
/** Forums and media channels, which hold nothing but threads. */
const ONLY_THREADS = [15, 16];
const WITH_THREADS = [TEXT_CHANNEL, 5, ...ONLY_THREADS];

const messagePage = z.array(z.looseObject({ id: snowflake }));
const threadPage = z.object({ threads: listOf(channel), has_more: z.boolean().optional() });

/** A chat, and each of its threads that has been written in since the gap began. */
export async function readHistory(client: Client, directory: Directory, gap: Gap): Promise<Timeline[]> {
  const { chatId, chatKind } = gap.chat;
  const start = idBefore(gap.since);
  const get = <Answer>(path: `/${string}`, shape: z.ZodType<Answer>): Promise<Answer> =>
    gap.call(() => client.get(path, shape, gap.signal));

  async function* messagesIn(address: Address, guild_id?: string): AsyncGenerator<Envelope> {
    for (let after = start; ; ) {
      const path = `/channels/${address.threadId ?? chatId}/messages?after=${after}&limit=${PAGE}` as const;
      const page = (await get(path, messagePage)).sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)));
      for (const fields of page) {
        after = BigInt(fields.id);
        const posted = message.safeParse({ guild_id, ...fields }).data;
        const envelope =
          posted && (await gap.call(() => readMessage(directory, posted, address, gap.signal)));
        if (envelope) yield envelope;
      }
      if (page.length < PAGE) return;
    }
  }
  if (chatKind === "private") return [{ messages: messagesIn({ chatId, chatKind }) }];

  const { type, guild_id } = await get(`/channels/${chatId}`, channel);
  const threads = new Map<string, Timeline>();
  const add = (thread: Channel): void => {
    if (thread.parent_id !== chatId || BigInt(thread.last_message_id ?? 0) <= start) return;
    directory.learn(thread);
    const messages = messagesIn({ chatId, chatKind, threadId: thread.id }, guild_id);
    threads.set(thread.id, { from: timeOf(thread.id), messages });
  };
  /** `next` gives the `before` of the next page, if that is worth reading. */
  const list = async (path: `/${string}`, next?: (last: Channel) => string | undefined): Promise<void> => {
    for (let query = ""; ; ) {
      const page = await get(next ? `${path}?limit=${PAGE}${query}` : path, threadPage);
      page.threads.forEach(add);
      const last = page.threads.at(-1);
      const before = page.has_more && last && next?.(last);
      if (!before) return;
      query = `&before=${encodeURIComponent(before)}`;
    }
  };

  const timelines: Timeline[] = ONLY_THREADS.includes(type)
    ? []
    : [{ messages: messagesIn({ chatId, chatKind }, guild_id) }];
  if (!WITH_THREADS.includes(type)) return timelines;
  try {
    await list(`/guilds/${guild_id}/threads/active`);
    await list(`/channels/${chatId}/threads/archived/public`, ({ thread_metadata: metadata }) =>
      metadata && Date.parse(metadata.archive_timestamp) >= gap.since
        ? metadata.archive_timestamp
        : undefined,
    );
    if (type === TEXT_CHANNEL)
      await list(`/channels/${chatId}/users/@me/threads/archived/private`, ({ id }) => id);
    // A thread that was reopened just now has been in neither list.
    await list(`/guilds/${guild_id}/threads/active`);
  } catch (error) {
    if (failureOf(error).kind !== "refused") throw error;
    timelines.push(unreadable());
  }
  return [...timelines, ...threads.values()];
}

/** Without the permission, messages come back as an empty list. Only the lists of threads are refused. */
function unreadable(): Timeline {
  const advice = {
    en: "Give the bot the permission Read Message History in the channel.",
    zh: "请在该频道中授予机器人 Read Message History（读取消息历史）权限。",
  };
  const next = (): Promise<never> => Promise.reject(new PlatformError({ kind: "refused" }, advice));
  return { messages: { [Symbol.asyncIterator]: () => ({ next }) } };
}
