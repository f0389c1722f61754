import type {
  Address,
  Button,
  ChannelAdapter,
  Editing,
  MessageRef,
  OutgoingMessage,
} from "@coffer/channel-core";
import type { BotClient } from "../api/bot-client.ts";
import { isRefusal } from "../api/telegram-error.ts";
import type { SendTo } from "./destination.ts";
import { files } from "./files.ts";
import { keyboard } from "./keyboard.ts";
import { RATE_LIMITS } from "./rate-limits.ts";
import { fits, render } from "./render.ts";

const AS_IT_IS = {
  // For a preview Telegram fetches the link unasked, so a misled agent could carry a secret out in one.
  link_preview_options: { is_disabled: true },
  // A shared bot's transformer adds its default parse mode wherever this key is missing.
  parse_mode: undefined,
};

/** Everything that an adapter puts in a chat. */
export function sending(client: BotClient, sendTo: SendTo): Omit<ChannelAdapter, "listen"> {
  function send(
    to: Address,
    message: OutgoingMessage,
    signal: AbortSignal,
    buttons?: readonly Button[],
  ): Promise<MessageRef> {
    return sendTo(to, async (where) => {
      const payload = {
        ...where,
        ...render(message.text),
        ...AS_IT_IS,
        disable_notification: message.silent || undefined,
        reply_markup: buttons && keyboard(buttons),
      };
      // With its chat, since after a group's move the same id would name another message.
      return `${where.chat_id}:${(await client.call("sendMessage", payload, signal)).message_id}`;
    });
  }

  const edit: Editing["edit"] = async (_to, message, text, signal) => {
    const [chatId, messageId] = message.split(":");
    const payload = {
      chat_id: Number(chatId),
      message_id: Number(messageId),
      ...render(text),
      ...AS_IT_IS,
      reply_markup: keyboard([]),
    };
    await client.call("editMessageText", payload, signal).catch((error) => {
      if (!isRefusal(error, 400, /message is not modified/i)) throw error;
    });
  };

  return {
    send,
    fits,
    rateLimits: RATE_LIMITS,
    editing: { edit },
    buttons: {
      max: 50,
      send: (to, message, buttons, signal) => send(to, message, signal, buttons),
      close: edit,
    },
    typing: {
      // It shows for five seconds.
      everyMs: 4500,
      async show(to, signal) {
        await sendTo(to, (where) => client.call("sendChatAction", { ...where, action: "typing" }, signal));
      },
    },
    files: files(client, sendTo),
  };
}
