import { type Envelope, type Gap, PlatformError, type Timeline } from "@coffer/channel-core";
import { z } from "zod";
import type { Client } from "../api/client.ts";
import type { Memory } from "./memory.ts";
import type { MessageEvent, Reader } from "./reader.ts";

const PAGE = 50;
/** How many messages from before the gap are checked for a thread that Coffer has not met. */
const LOOK_BACK = 100;
const THREADS_AT_ONCE = 5;

const optional = z.string().nullish();
const item = z.object({
  message_id: z.string(),
  msg_type: z.string(),
  create_time: z.coerce.number(),
  root_id: optional,
  parent_id: optional,
  thread_id: optional,
  upper_message_id: optional,
  deleted: z.boolean().nullish(),
  sender: z.object({ id: optional, sender_type: optional, tenant_key: optional }).nullish(),
  body: z.object({ content: optional }).nullish(),
  mentions: z.array(z.object({ key: z.string(), id: optional, name: optional })).nullish(),
});
const page = z.object({
  data: z.object({ items: z.array(item).nullish(), has_more: z.boolean().nullish(), page_token: optional }),
});
type Item = z.infer<typeof item>;

/** What listening and catching up share. */
export interface Source {
  readonly client: Client;
  readonly reader: Reader;
  readonly memory: Memory;
}

/**
 * Outside a topic group, a chat's list holds only the first message of each thread, and does not say when it was
 * last replied to. So each recent or remembered thread is read too.
 * A thread is read newest first, since its list cannot be narrowed by time.
 */
export async function readHistory({ client, reader, memory }: Source, gap: Gap): Promise<Timeline[]> {
  const { chat, since, call, signal } = gap;
  const isMissed = ({ create_time }: Item): boolean => create_time >= since;

  /** Oldest first: the messages of the gap, and at least `lookBack` more where there are that many. */
  async function list(type: "chat" | "thread", id: string, lookBack: number): Promise<Item[]> {
    const query = new URLSearchParams({
      container_id_type: type,
      container_id: id,
      sort_type: "ByCreateTimeDesc",
      page_size: `${PAGE}`,
      card_msg_content_type: "user_card_content",
    });
    const found: Item[] = [];
    for (let older = 0; older < lookBack; ) {
      const request = { path: `/im/v1/messages?${query}`, place: type };
      const { items, has_more, page_token } = (await call(() => client.call(request, page, signal))).data;
      found.push(...(items ?? []));
      older += items?.filter((one) => !isMissed(one)).length ?? 0;
      if (!has_more || !page_token) break;
      query.set("page_token", page_token);
    }
    return found.reverse();
  }

  async function* envelopes(items: Item[] | Promise<Item[]>): AsyncGenerator<Envelope> {
    for (const one of await items) {
      if (one.deleted || one.upper_message_id || one.sender?.sender_type === "app") continue;
      const organisation = await memory.organisation();
      if (!organisation) throw unknownOrganisation();
      const envelope = await call(() => reader.read(asEvent(one, gap, organisation), signal));
      if (envelope) yield envelope;
    }
  }

  const recent = await list("chat", chat.chatId, LOOK_BACK);
  const inChat = recent.filter((one) => isMissed(one) && !isThreadReply(one));
  const timelines: Timeline[] = [{ until: inChat.at(-1)?.create_time, messages: envelopes(inChat) }];
  const seen = recent.flatMap(({ thread_id }) => thread_id || []);
  const threads = [...new Set([...seen, ...(await memory.threads(chat.chatId))])];
  for (let start = 0; start < threads.length; start += THREADS_AT_ONCE) {
    const replies = threads
      .slice(start, start + THREADS_AT_ONCE)
      .map(async (id) => (await list("thread", id, 1)).filter((one) => isMissed(one) && isThreadReply(one)));
    // A thread's failure is thrown by its own timeline, so that a refusal costs no other.
    await Promise.allSettled(replies);
    timelines.push(...replies.map((items) => ({ messages: envelopes(items) })));
  }
  return timelines;
}

function isThreadReply({ thread_id, root_id, message_id }: Item): boolean {
  return Boolean(thread_id && root_id && root_id !== message_id);
}

function asEvent({ sender, body, mentions, ...rest }: Item, { chat }: Gap, tenant_key: string): MessageEvent {
  return {
    tenant_key,
    sender: { ...sender, sender_type: sender?.sender_type ?? "unknown", sender_id: { open_id: sender?.id } },
    message: {
      ...rest,
      chat_id: chat.chatId,
      chat_type: chat.chatKind === "private" ? "p2p" : "group",
      message_type: rest.msg_type,
      content: body?.content ?? "",
      mentions: mentions?.map(({ key, id, name }) => ({ key, name: name ?? "", id: { open_id: id } })),
    },
  };
}

function unknownOrganisation(): PlatformError {
  return new PlatformError(
    { kind: "refused" },
    {
      en: "Until the bot has received one message, it cannot tell colleagues from outsiders in the history.",
      zh: "机器人收到第一条消息之前，无法在历史记录中区分同事和外部人员。",
    },
  );
}
