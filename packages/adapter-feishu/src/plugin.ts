import { type ChannelPlugin, defineChannelPlugin } from "@coffer/channel-core";
import { z } from "zod";
import { feishu } from "./feishu.ts";
import { fields } from "./options.ts";

const options = z.strictObject({
  app_id: fields.appId.describe("The App ID of a self-built app."),
  app_secret: fields.appSecret.describe("Its App Secret."),
  domain: fields.domain.describe("The service that the app was made on."),
  api_root: fields.apiRoot.describe("Where the API is, in place of the domain's own address."),
  proxy: fields.proxy.describe("An HTTP proxy, for calls, downloads and the WebSocket."),
});

/** The gateway's `feishu` channel type, which serves Lark too. */
export const feishuPlugin: ChannelPlugin<z.infer<typeof options>> = defineChannelPlugin({
  type: "feishu",
  contract: 1,
  options,
  secrets: ["app_secret", "proxy"],
  guide: {
    label: "Feishu or Lark",
    instructions:
      "Create a custom app at https://open.feishu.cn/app, or for Lark at https://open.larksuite.com/app " +
      "and add the Bot feature to it. Its ID and secret are under Credentials & Basic Info.",
    questions: [
      { key: "app_id", variable: "FEISHU_APP_ID", question: "App ID" },
      { key: "app_secret", variable: "FEISHU_APP_SECRET", question: "App Secret" },
      {
        key: "domain",
        variable: "FEISHU_DOMAIN",
        question: "Type lark for Lark, or nothing for Feishu",
        optional: true,
      },
      { key: "api_root", variable: "FEISHU_API_ROOT", optional: true },
    ],
    afterwards: () =>
      "While Coffer is running, open the app's Events & Callbacks page. Choose the persistent connection on both " +
      "of its tabs, and add the event im.message.receive_v1 and the callback card.action.trigger. " +
      "Then publish a version of the app.",
  },
  create: ({ app_id: appId, app_secret: appSecret, domain, api_root: apiRoot, proxy }, { environment }) =>
    feishu({ appId, appSecret, domain, apiRoot, proxy, environment }),
});
