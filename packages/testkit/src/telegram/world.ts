import type { BotRecord } from "../simulation/bot-record.ts";
import type { Chats } from "./chats.ts";
import type { UpdateQueue } from "./update-queue.ts";
import type { User } from "./wire.ts";

/** The state that people and the bot both act on. */
export interface World {
  bot: User;
  readonly chats: Chats;
  readonly updates: UpdateQueue;
  readonly record: BotRecord;
  /** What people have sent, by `file_id`. */
  readonly files: Map<string, Uint8Array>;
  /** When each tap that the bot has not answered was made, by the id of its query. */
  readonly openTaps: Map<string, number>;
  privacyMode: boolean;
}
