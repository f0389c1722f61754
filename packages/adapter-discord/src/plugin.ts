import { type ChannelPlugin, defineChannelPlugin } from "@coffer/channel-core";
import { z } from "zod";
import { discord } from "./discord.ts";
import { fields } from "./options.ts";

const options = z.strictObject({
  token: fields.token.describe("The bot's token, from the Developer Portal."),
  api_root: fields.apiRoot.describe("Where the REST API is. It names the WebSocket and the files."),
  proxy: fields.proxy.describe("An HTTP proxy, for calls, downloads and the WebSocket."),
});

/** The gateway's `discord` channel type. */
export const discordPlugin: ChannelPlugin<z.infer<typeof options>> = defineChannelPlugin({
  type: "discord",
  contract: 1,
  options,
  secrets: ["token", "proxy"],
  guide: {
    label: "Discord",
    instructions:
      "Choose New Application at https://discord.com/developers/applications and open its Bot page. " +
      "Turn on Message Content Intent and save, then choose Reset Token and copy the token.",
    questions: [
      { key: "token", variable: "DISCORD_BOT_TOKEN", question: "Bot token" },
      { key: "api_root", variable: "DISCORD_API_ROOT", optional: true },
    ],
    afterwards: () =>
      "Start Coffer before you send the pairing code: Discord keeps no first message for a bot that is offline.",
  },
  create: ({ token, api_root: apiRoot, proxy }, { environment }) =>
    discord({ token, apiRoot, proxy, environment }),
});
