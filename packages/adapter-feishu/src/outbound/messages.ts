import type {
  Address,
  Button,
  MessageRef,
  OutgoingFile,
  OutgoingMessage,
  RichText,
} from "@coffer/channel-core";
import { z } from "zod";
import type { Call, Client } from "../api/client.ts";
import { upload } from "../api/files.ts";
import { card } from "./card.ts";

const sent = z.object({ data: z.object({ message_id: z.string() }) });

export function sendCard(
  client: Client,
  to: Address,
  { text, key }: OutgoingMessage,
  buttons: readonly Button[],
  signal: AbortSignal,
): Promise<MessageRef> {
  return send(client, to, { type: "interactive", content: card(to, text, buttons), key }, signal);
}

export async function sendFile(
  client: Client,
  to: Address,
  file: OutgoingFile,
  signal: AbortSignal,
): Promise<void> {
  const [type, content] = await upload(client, file, signal);
  await send(client, to, { type, content, key: file.key }, signal);
}

/** Leaves the card without buttons. */
export async function editCard(
  client: Client,
  to: Address,
  id: MessageRef,
  text: RichText,
  signal: AbortSignal,
): Promise<void> {
  const call: Call = {
    method: "PATCH",
    path: `/im/v1/messages/${encodeURIComponent(id)}`,
    body: { content: JSON.stringify(card(to, text, [])) },
    holds: { per: "chat", operations: ["edit"] },
  };
  await client.call(call, z.unknown(), signal);
}

/** A thread goes by the id of its first message, since the only way into a thread is to reply to one. */
async function send(
  client: Client,
  { chatId, threadId }: Address,
  { type, content, key }: { type: string; content: object; key: string | undefined },
  signal: AbortSignal,
): Promise<MessageRef> {
  // For an hour, Feishu drops a message whose `uuid` it has seen.
  const message = { msg_type: type, content: JSON.stringify(content), uuid: key };
  const call: Call =
    threadId === undefined
      ? {
          place: "chat",
          path: "/im/v1/messages?receive_id_type=chat_id",
          body: { ...message, receive_id: chatId },
        }
      : {
          place: "thread",
          path: `/im/v1/messages/${encodeURIComponent(threadId)}/reply`,
          body: { ...message, reply_in_thread: true },
        };
  const { data } = await client.call({ ...call, holds: { per: "chat", operations: ["send"] } }, sent, signal);
  return data.message_id;
}
