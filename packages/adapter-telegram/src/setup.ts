import { errorMessage, type Finding, type Setup } from "@coffer/channel-core";
import type { WebhookInfo } from "grammy/types";
import type { BotClient } from "./api/bot-client.ts";
import { deliveryProblem, webhookInfo } from "./inbound/webhook.ts";

const PRIVACY_MODE =
  "Privacy mode is on, so in a group Telegram holds back messages that mention the bot. Private chats, " +
  "replies to the bot and commands that name it still work. To get mentions too, make the bot an admin of " +
  "the group, or turn the mode off with /setprivacy at @BotFather, then remove the bot and add it again.";

/** `reviewWebhook` is left out where the webhook is someone else's business. */
export function setup(client: BotClient, reviewWebhook?: (info: WebhookInfo) => string | undefined): Setup {
  return {
    async check(signal) {
      try {
        const me = await client.refreshMe(signal);
        const info = reviewWebhook && (await webhookInfo(client, signal));
        const warnings = [
          me.can_join_groups && !me.can_read_all_group_messages && PRIVACY_MODE,
          info && reviewWebhook(info),
        ];
        return [
          { level: "ok", message: `The token is valid: the bot is @${me.username}.` },
          ...warnings.flatMap((message): Finding[] => (message ? [{ level: "warning", message }] : [])),
        ];
      } catch (error) {
        return [{ level: "error", message: errorMessage(error) }];
      }
    },
    async pairingLink(code, signal) {
      // After a rename the old name may be someone else's, who would get the code.
      const { username } = await client.refreshMe(signal);
      return `https://t.me/${username}?start=${code.replace(/[^\w-]/g, "")}`;
    },
  };
}

/** What is amiss with the bot's webhook, for a channel that wants `wanted`, or none. */
export function webhookWarning(info: WebhookInfo, wanted: string | undefined): string | undefined {
  if (!info.url) return undefined;
  if (info.url === wanted) return deliveryProblem(info);
  return (
    `The bot has a webhook that is not this channel's, and starting the channel will ${wanted ? "replace" : "remove"} ` +
    "it. If another program depends on it, give Coffer a bot of its own."
  );
}
