import { PlatformError, type Quote } from "@coffer/channel-core";
import { z } from "zod";
import type { Client } from "../api/client.ts";
import { readContent } from "./content.ts";

const item = z.object({
  message_id: z.string(),
  msg_type: z.string(),
  deleted: z.boolean().optional(),
  sender: z.object({ id: z.string() }).optional(),
  body: z.object({ content: z.string() }).optional(),
  mentions: z.array(z.object({ key: z.string(), name: z.string() })).nullish(),
});
const found = z.object({ data: z.object({ items: z.array(item) }) });
type Item = z.infer<typeof item>;

/** A message, and after it the parts that it holds if it is a merged forward. */
export async function fetchMessage(
  client: Client,
  id: string,
  signal: AbortSignal,
): Promise<[Item, ...Item[]]> {
  // Without this, a card's words are replaced by advice to upgrade the app.
  const path = `/im/v1/messages/${encodeURIComponent(id)}?card_msg_content_type=user_card_content`;
  const { items } = (await client.call({ path }, found, signal)).data;
  const message = items.find((one) => one.message_id === id);
  if (!message || message.deleted)
    throw new PlatformError(
      { kind: "refused" },
      { en: "That message has been recalled.", zh: "那条消息已被撤回。" },
    );
  return [message, ...items.filter((one) => one !== message)];
}

export async function fetchQuote(
  client: Client,
  id: string,
  signal: AbortSignal,
): Promise<Pick<Quote, "text" | "attachments">> {
  const [message, ...parts] = await fetchMessage(client, id, signal);
  if (message.msg_type !== "merge_forward") return quoteOf(message);
  const quotes = parts.filter((part) => part.msg_type !== "merge_forward").map(quoteOf);
  // Feishu gives a bot no file out of a merged forward, so the agent is told what it is missing.
  const lines = quotes.flatMap(({ text, attachments = [] }) => [
    text,
    ...attachments.map(({ name = "picture" }) => `[${name}, not included]`),
  ]);
  return { text: lines.filter(Boolean).join("\n") };
}

function quoteOf({
  message_id: id,
  msg_type: type,
  body,
  mentions,
}: Item): Pick<Quote, "text" | "attachments"> {
  const names = new Map(mentions?.map(({ key, name }) => [key, name]));
  const { text, quotes, attachments, unreadable } = readContent(
    { id, type, content: body?.content ?? "" },
    names,
  );
  return {
    text: unreadable ? `[${unreadable}]` : (quotes?.[0]?.text ?? text),
    ...(attachments && { attachments }),
  };
}
