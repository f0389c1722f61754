import type { Address } from "@coffer/channel-core";
import { isRefusal } from "../api/telegram-error.ts";

/** The fields that aim a call at a chat. */
export interface Destination {
  readonly chat_id: number | string;
  readonly message_thread_id?: number;
}

/** Makes a call to an address, wherever its chat is now. */
export type SendTo = <Result>(to: Address, call: (where: Destination) => Promise<Result>) => Promise<Result>;

/** A forum's General topic, which Telegram refuses by its id. */
const GENERAL = "1";

/** A send can learn that a group has a new id before the service message says so, or when that was missed. */
export function followingMoves(onMoved: (from: string, to: string) => Promise<void> | undefined): SendTo {
  return async (to, call) => {
    try {
      return await call(destinationOf(to));
    } catch (error) {
      if (!isRefusal(error, 400) || !error.movedTo) throw error;
      await onMoved(to.chatId, error.movedTo);
      return call(destinationOf({ ...to, chatId: error.movedTo }));
    }
  };
}

function destinationOf({ chatId, chatKind, threadId }: Address): Destination {
  const inTopic = threadId !== undefined && !(chatKind === "group" && threadId === GENERAL);
  return { chat_id: Number(chatId) || chatId, message_thread_id: inTopic ? Number(threadId) : undefined };
}
