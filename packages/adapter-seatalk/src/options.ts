import { invalidOptions } from "@coffer/channel-core";
import { type ProxyOptions, proxySetting } from "@coffer/http";
import { z } from "zod";

/** A bot's settings, from its app's pages on the SeaTalk Open Platform. */
export interface SeaTalkOptions extends ProxyOptions {
  readonly appId: string;
  readonly appSecret: string;
  /** Given, events come by signed callback. Left out, they come over a WebSocket. */
  readonly signingSecret?: string | undefined;
  /** `https://openapi.seatalk.io` unless set. */
  readonly apiRoot?: string | undefined;
  /** `wss://ws-openapi.haiserve.com/ws/bot` unless set. */
  readonly socketUrl?: string | undefined;
}

export const OFFICIAL_API_ROOT = "https://openapi.seatalk.io";
const OFFICIAL_SOCKET_URL = "wss://ws-openapi.haiserve.com/ws/bot";

function credential(name: string): z.ZodString {
  const error = `must be the ${name} from the SeaTalk Open Platform, and nothing else`;
  return z.string({ error }).trim().regex(/^\S+$/, { error });
}

/** Each option's rule. No message repeats a value. */
export const fields = {
  appId: z.preprocess((id) => (Number.isSafeInteger(id) ? String(id) : id), credential("App ID")),
  appSecret: credential("App Secret"),
  signingSecret: credential("Signing Secret").optional(),
  apiRoot: z
    .url({ protocol: /^https?$/, error: "must be an http or https URL" })
    .transform((url) => url.replace(/\/+$/, ""))
    .default(OFFICIAL_API_ROOT),
  socketUrl: z.url({ protocol: /^wss?$/, error: "must be a ws or wss URL" }).default(OFFICIAL_SOCKET_URL),
  proxy: proxySetting.optional(),
};

const schema = z.object(fields);

/** The options, checked and with their defaults. */
export type Settings = z.infer<typeof schema> & ProxyOptions;

export function readOptions(options: SeaTalkOptions): Settings {
  const result = schema.safeParse(options);
  if (result.success) return { ...result.data, environment: options.environment };
  throw invalidOptions("SeaTalk", result.error.issues);
}
