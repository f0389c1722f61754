import { type ChannelPlugin, defineChannelPlugin } from "@coffer/channel-core";
import { z } from "zod";
import { fields } from "./options.ts";
import { NEW_APP_LINK } from "./setup.ts";
import { slack } from "./slack.ts";

const options = z
  .strictObject({
    bot_token: fields.botToken.describe("The Bot User OAuth Token."),
    app_token: fields.appToken.describe("An app-level token, for events over Socket Mode."),
    signing_secret: fields.signingSecret.describe("In place of app_token, for events at /hooks/CHANNEL."),
    api_root: fields.apiRoot.describe("Where the Web API is."),
    proxy: fields.proxy.describe("An HTTP proxy, for calls, files and the socket."),
  })
  .refine((keys) => !keys.app_token !== !keys.signing_secret, {
    path: ["app_token"],
    error: "is needed for Socket Mode, or signing_secret for signed events. Give one of the two",
  });

/** The gateway's `slack` channel type. */
export const slackPlugin: ChannelPlugin<z.infer<typeof options>> = defineChannelPlugin({
  type: "slack",
  contract: 1,
  options,
  secrets: ["bot_token", "app_token", "signing_secret", "proxy"],
  guide: {
    label: "Slack",
    instructions: [
      "1. Open this link, pick your workspace and create the app. Its settings are filled in.",
      NEW_APP_LINK,
      "2. Under Install App, install it. That page then shows the bot token.",
      "3. Under Basic Information, generate an app-level token with the scope connections:write.",
    ].join("\n"),
    questions: [
      { key: "bot_token", variable: "SLACK_BOT_TOKEN", question: "Bot token (xoxb-…)" },
      { key: "app_token", variable: "SLACK_APP_TOKEN", question: "App-level token (xapp-…)" },
      { key: "api_root", variable: "SLACK_API_ROOT", optional: true },
    ],
    afterwards: () => "To write to the bot, open it under Apps in Slack's sidebar, or search for its name.",
  },
  create: (config, { environment }) =>
    slack({
      botToken: config.bot_token,
      appToken: config.app_token,
      signingSecret: config.signing_secret,
      apiRoot: config.api_root,
      proxy: config.proxy,
      environment,
    }),
});
