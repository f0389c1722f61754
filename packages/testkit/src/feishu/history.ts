import { z } from "zod";
import { type Fields, type Message, Refusal, type Tenant, threadIdOf, violation } from "./tenant.ts";

const seconds = z.coerce.number().int().max(1e10);
const listQuery = z.object({
  container_id_type: z.enum(["chat", "thread"]),
  container_id: z.string(),
  start_time: seconds.optional(),
  end_time: seconds.optional(),
  sort_type: z.enum(["ByCreateTimeAsc", "ByCreateTimeDesc"]).default("ByCreateTimeAsc"),
  page_size: z.coerce.number().int().min(1).max(50).default(20),
  page_token: z.string().optional(),
});

/** One page of a chat or a thread. Only a topic group's own list holds the replies in its threads. */
export function listMessages(
  tenant: Tenant,
  fields: Fields,
): { messages: Message[]; has_more: boolean; page_token?: string } {
  const query = listQuery.safeParse(fields).data;
  if (!query) throw violation(230001, "Your request contains an invalid request parameter.");
  const { container_id: id, start_time: start, end_time: end, page_size, page_token } = query;
  const root = query.container_id_type === "thread" ? tenant.message(id.replace("omt_", "om_")) : undefined;
  if (root && (id !== threadIdOf(root) || start || end))
    throw violation(230001, "A thread is listed by its thread_id, and takes no range of time.");
  const chat = root?.chat ?? tenant.chat(id);
  if (!chat.hasBot) throw new Refusal(230002, "The bot can not be outside the group.");
  if (!chat.personId && !tenant.hasScope("im:message.group_msg"))
    throw new Refusal(230027, "Lack of necessary permissions, ext=need scope: im:message.group_msg");

  const isListed = (one: Message): boolean =>
    root
      ? one === root || one.thread === root
      : one.chat === chat && (!one.thread || chat.hasTopics === true);
  const isInRange = ({ createdAt }: Message): boolean =>
    createdAt >= (start ?? 0) * 1000 && createdAt <= (end ?? Number.POSITIVE_INFINITY) * 1000;
  const all = [...tenant.messages.values()]
    .filter((one) => isListed(one) && isInRange(one))
    .sort((a, b) => a.createdAt - b.createdAt);
  if (query.sort_type === "ByCreateTimeDesc") all.reverse();
  const first = page_token ? all.findIndex((one) => one.id === page_token) : 0;
  if (first < 0) throw violation(230001, "The page_token is not of this list.");
  const next = all[first + page_size];
  return {
    messages: all.slice(first, first + page_size),
    has_more: next !== undefined,
    ...(next && { page_token: next.id }),
  };
}
