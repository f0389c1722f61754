import { defineChannelPlugin } from "@coffer/channel-core";
import { z } from "zod";
import { xmpp } from "./xmpp.js";

export { xmpp };

export default defineChannelPlugin({
  type: "xmpp",
  contract: 1,
  options: z.strictObject({
    service: z.string().describe("The server, as xmpps://HOST:5223 or xmpp://HOST:5222."),
    domain: z.string(),
    username: z.string(),
    password: z.string(),
  }),
  secrets: ["password"],
  create: (options) => xmpp(options),
});
