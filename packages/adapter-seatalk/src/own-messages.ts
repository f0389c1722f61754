import { type AdapterHost, errorMessage } from "@coffer/channel-core";

/** SeaTalk lets a message be quoted, or its thread be answered by a bot, for seven days. */
const KEPT_MS = 8 * 24 * 3600_000;

/** SeaTalk does not say whose message a reply answers, so the ids of the bot's own in groups are stored. */
export function rememberOwn({ state, logger }: AdapterHost, messageId: string): void {
  // The message has gone, so a failure here must neither hold up nor fail its send.
  state.set(`sent:${messageId}`, true, { ttlMs: KEPT_MS }).catch((error) => {
    logger.warn(
      { error: errorMessage(error) },
      "A message's id was not stored: a reply to it needs a mention.",
    );
  });
}

/** Whether the bot sent any of these messages. An empty id stands for none. */
export async function isAnyOwn({ state }: AdapterHost, messageIds: readonly string[]): Promise<boolean> {
  const found = await Promise.all(messageIds.filter(Boolean).map((id) => state.get(`sent:${id}`)));
  return found.includes(true);
}
