import type { ServerResponse } from "node:http";
import type { LongPoll } from "./long-poll.ts";
import type { WebhookDelivery } from "./webhook-delivery.ts";
import { badRequest, type Fields, violation } from "./wire.ts";
import type { World } from "./world.ts";

/** One method of the Bot API. It returns the result or throws a `Refusal`. */
export type Method = (fields: Fields, response: ServerResponse) => unknown;

const MAX_DOWNLOAD_BYTES = 20 * 1024 * 1024;
const TAP_ANSWER_WINDOW_MS = 10_000;
// Unpublished: long descriptions are reported to hit this refusal with fewer than a hundred commands.
const MAX_MENU_CHARACTERS = 6000;

/** The methods for receiving, and for the bot's own settings. */
export function botMethods(world: World, polls: LongPoll, webhook: WebhookDelivery): Record<string, Method> {
  const { updates } = world;
  const menus = new Map<string, Fields[]>();
  const menuKey = (fields: Fields): string => JSON.stringify([fields.scope, fields.language_code]);

  function subscribe(fields: Fields): void {
    if (Array.isArray(fields.allowed_updates)) updates.allowedKinds = fields.allowed_updates;
    if (fields.drop_pending_updates) updates.dropAll();
  }

  function deleteWebhook(fields: Fields): true {
    webhook.remove();
    subscribe(fields);
    return true;
  }

  return {
    getMe: () => ({ ...world.bot, can_join_groups: true, can_read_all_group_messages: !world.privacyMode }),
    getChat: (fields) => world.chats.target(fields).wire,
    getUpdates(fields, response) {
      if (webhook.isActive) {
        return polls.conflict(
          "can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
        );
      }
      subscribe(fields);
      return polls.poll(fields, response);
    },
    setWebhook(fields) {
      if (!fields.url) return deleteWebhook(fields);
      subscribe(fields);
      webhook.register(fields);
      polls.terminate("setWebhook request");
      return true;
    },
    deleteWebhook,
    getWebhookInfo: () => webhook.info(),
    getFile({ file_id }) {
      const content = world.files.get(String(file_id));
      if (!content) throw violation("invalid file_id");
      if (content.length > MAX_DOWNLOAD_BYTES) throw badRequest("file is too big");
      const file_path = `files/${file_id}`;
      return { file_id, file_unique_id: `unique-${file_id}`, file_size: content.length, file_path };
    },
    answerCallbackQuery(fields) {
      if (String(fields.text ?? "").length > 200) throw violation("MESSAGE_TOO_LONG");
      const id = String(fields.callback_query_id);
      if (Date.now() - (world.openTaps.get(id) ?? 0) > TAP_ANSWER_WINDOW_MS) {
        throw badRequest("query is too old and response timeout expired or query ID is invalid");
      }
      return world.openTaps.delete(id);
    },
    setMyCommands(fields) {
      menus.set(menuKey(fields), checkMenu((fields.commands ?? []) as Fields[]));
      return true;
    },
    getMyCommands: (fields) => menus.get(menuKey(fields)) ?? [],
    deleteMyCommands(fields) {
      menus.delete(menuKey(fields));
      return true;
    },
  };
}

function checkMenu(commands: Fields[]): Fields[] {
  let characters = 0;
  for (const { command = "", description = "" } of commands as Record<string, string>[]) {
    if (!/^[a-z0-9_]{1,32}$/.test(command)) throw violation("BOT_COMMAND_INVALID");
    if (description.trim() === "" || [...description].length > 256 || !description.isWellFormed()) {
      throw violation("BOT_COMMAND_DESCRIPTION_INVALID");
    }
    characters += command.length + description.length;
  }
  if (commands.length > 100 || characters > MAX_MENU_CHARACTERS) throw violation("BOT_COMMANDS_TOO_MUCH");
  return commands;
}
