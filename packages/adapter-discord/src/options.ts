import { invalidOptions } from "@coffer/channel-core";
import { type ProxyOptions, proxySetting } from "@coffer/http";
import { z } from "zod";

/** A bot's settings. */
export interface DiscordOptions extends ProxyOptions {
  /** From the Bot page of Discord's Developer Portal. */
  readonly token: string;
  /** `https://discord.com/api` unless set. */
  readonly apiRoot?: string | undefined;
}

const TOKEN_FORM = "must be the token from the Bot page of Discord's Developer Portal, and nothing else";

/** Each option's rule. No message repeats a value. */
export const fields = {
  token: z
    .string({ error: TOKEN_FORM })
    .trim()
    .overwrite((token) => token.replace(/^Bot\s+/i, ""))
    .regex(/^[!-~]+$/, { error: TOKEN_FORM }),
  apiRoot: z
    .url({ protocol: /^https?$/, error: "must be an http or https URL" })
    .overwrite((url) => url.replace(/(\/v\d+)?\/*$/, ""))
    .default("https://discord.com/api"),
  proxy: proxySetting.optional(),
};

const schema = z.object(fields);

/** The options, checked and with their defaults. */
export type Settings = z.infer<typeof schema> & ProxyOptions;

export function readOptions(options: DiscordOptions): Settings {
  const result = schema.safeParse(options);
  if (result.success) return { ...result.data, environment: options.environment };
  throw invalidOptions("Discord", result.error.issues);
}
