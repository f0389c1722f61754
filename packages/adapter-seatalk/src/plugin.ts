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
  proxy: fields.proxy.describe(
    "An HTTP proxy, for calls, downloads and the WebSocket. Left out: HTTPS_PROXY, if set.",
  ),
});

/** The gateway's `seatalk` channel type. */
export const seatalkPlugin: ChannelPlugin<z.infer<typeof options>> = defineChannelPlugin({
  type: "seatalk",
  contract: 1,
  options,
  secrets: ["app_secret", "signing_secret", "proxy"],
  guide: {
    label: "SeaTalk",
    instructions:
      "On the SeaTalk Open Platform, create an app with the Bot capability and open its credentials.",
    questions: [
      { key: "app_id", variable: "SEATALK_APP_ID", question: "App ID" },
      { key: "app_secret", variable: "SEATALK_APP_SECRET", question: "App secret" },
      {
        key: "signing_secret",
        variable: "SEATALK_SIGNING_SECRET",
        question: "Signing secret (leave it empty to take events by WebSocket, with no public address)",
        optional: true,
      },
      { key: "api_root", variable: "SEATALK_API_ROOT", optional: true },
      { key: "socket_url", variable: "SEATALK_SOCKET_URL", optional: true },
    ],
  },
  create: (config, context) =>
    seatalk({
      appId: config.app_id,
      appSecret: config.app_secret,
      signingSecret: config.signing_secret,
      apiRoot: config.api_root,
      socketUrl: config.socket_url,
      proxy: config.proxy,
      environment: context?.environment,
    }),
});
