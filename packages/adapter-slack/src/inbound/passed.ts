import type { AdapterHost, AdapterState } from "@coffer/channel-core";

// The core keeps no record of a message that it turns away. If its sender paired later, another instance could
// then find that message in the history and run it. So each instance notes the messages that were turned away.
const KEPT_MS = 180 * 86_400_000;

/** The same host, except that it notes each message that it passes over in a paired group. */
export function notingPassed(host: AdapterHost): AdapterHost {
  return {
    ...host,
    async receive(envelope) {
      const { chatId, chatKind, eventId, sentAt } = envelope;
      const receipt = await host.receive(envelope);
      if (receipt === "taken" || chatKind === "private" || sentAt === undefined) return receipt;
      if ((await host.pairedChats()).some((chat) => chat.chatId === chatId))
        await host.state.set(`passed:${chatId}:${eventId}`, sentAt, { ttlMs: KEPT_MS });
      return receipt;
    },
  };
}

/** The ids of the events that were passed over in a chat. It forgets those from before `since`. */
export async function passedEvents(state: AdapterState, chatId: string, since: number): Promise<Set<string>> {
  const prefix = `passed:${chatId}:`;
  const entries = await state.entries(prefix);
  await Promise.all(entries.filter(([, sentAt]) => Number(sentAt) < since).map(([key]) => state.delete(key)));
  return new Set(entries.map(([key]) => key.slice(prefix.length)));
}
