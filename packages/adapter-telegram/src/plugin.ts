import { type ChannelPlugin, defineChannelPlugin } from "@coffer/channel-core";
import { z } from "zod";
import { settings } from "./options.ts";
import { telegram } from "./telegram.ts";

/** The keys of a `telegram` channel in the gateway's config. */
export interface TelegramConfig {
  readonly token: string;
  readonly api_root?: string;
  readonly proxy?: string;
  readonly webhook_url?: string;
  readonly webhook_secret?: string;
}

const config = z
  .strictObject({
    token: settings.token.describe("The bot token from @BotFather."),
    api_root: settings.apiRoot.optional().describe("Another Bot API server, for calls and downloads."),
    proxy: settings.proxy
      .optional()
      .describe("An HTTP proxy, for calls and downloads. Left out: HTTPS_PROXY, if set."),
    webhook_url: settings.webhookUrl.optional().describe("Where Telegram posts updates. Left out: polling."),
    webhook_secret: settings.webhookSecret.optional().describe("What Telegram proves itself with."),
  })
  .refine((keys) => keys.webhook_secret || !keys.webhook_url, {
    path: ["webhook_secret"],
    error:
      "is needed with webhook_url, or anyone could post as the owner. Make one with `openssl rand -hex 32`",
  })
  .refine((keys) => keys.webhook_url || !keys.webhook_secret, {
    path: ["webhook_url"],
    error: "is needed with webhook_secret. To poll instead, remove both",
  });

/** The gateway's `telegram` channel type. */
export const telegramPlugin: ChannelPlugin<TelegramConfig> = defineChannelPlugin<TelegramConfig>({
  type: "telegram",
  contract: 1,
  options: config,
  secrets: ["token", "proxy", "webhook_secret"],
  guide: {
    label: "Telegram",
    instructions: "In Telegram, send /newbot to @BotFather. It answers with your bot's token.",
    questions: [
      { key: "token", variable: "TELEGRAM_BOT_TOKEN", question: "Bot token" },
      { key: "api_root", variable: "TELEGRAM_API_ROOT", optional: true },
    ],
  },
  create: ({ token, api_root: apiRoot, proxy, webhook_url: url, webhook_secret: secret }, context) =>
    telegram({
      token,
      apiRoot,
      proxy,
      environment: context?.environment,
      webhook: url && secret ? { url, secret } : undefined,
    }),
});
