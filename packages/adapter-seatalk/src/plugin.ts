import { type ChannelPlugin, defineChannelPlugin } from "@coffer/channel-core";
import { z } from "zod";
import { fields } from "./options.ts";
import { seatalk } from "./seatalk.ts";

const options = z.strictObject({
  app_id: fields.appId.describe("The App ID."),
  app_secret: fields.appSecret.describe("The App Secret."),
  signing_secret: fields.signingSecret.describe("Given: events by callback. Left out: by WebSocket."),
  api_root: fields.apiRoot.describe("Where the REST API is."),
  socket_url: fields.socketUrl.describe("Where the WebSocket is."),
});

/** The gateway's `seatalk` channel type. */
export const seatalkPlugin: ChannelPlugin<z.infer<typeof options>> = defineChannelPlugin({
  type: "seatalk",
  contract: 1,
  options,
  secrets: ["app_secret", "signing_secret"],
  create: (config) =>
    seatalk({
      appId: config.app_id,
      appSecret: config.app_secret,
      signingSecret: config.signing_secret,
      apiRoot: config.api_root,
      socketUrl: config.socket_url,
    }),
});
