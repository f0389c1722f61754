import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Change } from "../store/change.ts";
import type { OutboxEntry } from "../store/records.ts";

const KIND = "answer";

/** The unattended conversation that a sent message belongs to, so that replying to it continues it. */
export type Answer = { readonly laneId: string; readonly conversationId: string };

export function rememberAnswer(
  { to, laneId }: OutboxEntry,
  conversationId: string,
  messageId: string,
): Change {
  const expiresAt = Date.now() + LIMITS.answerMemoryMs;
  const record = {
    kind: KIND,
    key: `${to.chatId} ${messageId}`,
    value: { laneId, conversationId },
    expiresAt,
  };
  return { type: "record-saved", record };
}

export async function findAnswer(
  { store, name }: Pick<ChannelSettings, "store" | "name">,
  chatId: string,
  messageId: string,
): Promise<Answer | undefined> {
  const [record] = await store.records(name, KIND, { key: `${chatId} ${messageId}` });
  return record?.value as Answer | undefined;
}
