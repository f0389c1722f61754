import { invalidOptions } from "@coffer/channel-core";
import { type ProxyOptions, proxySetting } from "@coffer/http";
import { z } from "zod";

/** A bot's settings, from its app's pages at api.slack.com/apps. Give `appToken` or `signingSecret`. */
export interface SlackOptions extends ProxyOptions {
  /** The Bot User OAuth Token, which begins with `xoxb-`. */
  readonly botToken: string;
  /** An app-level token, which begins with `xapp-`. Events then come over Socket Mode. */
  readonly appToken?: string | undefined;
  /** In place of `appToken`. Events then come as signed requests to the channel's webhook. */
  readonly signingSecret?: string | undefined;
  /** `https://slack.com/api` unless set. */
  readonly apiRoot?: string | undefined;
}

/** The prefixes of Slack's other tokens are refused, since the tokens are easy to swap. */
function credential(others: RegExp, what: string): z.ZodString {
  const error = `must be ${what}`;
  return z
    .string({ error })
    .trim()
    .refine((value) => /^[!-~]+$/.test(value) && !others.test(value), error);
}

/** Each option's rule. No message repeats a value. */
export const fields = {
  botToken: credential(/^(xapp|xoxp|xoxe)\b/, "the Bot User OAuth Token, which begins with xoxb-"),
  appToken: credential(/^xox/, "an app-level token, which begins with xapp-").optional(),
  signingSecret: credential(/^(xapp-|xox)/, "the Signing Secret from the app's Basic Information").optional(),
  apiRoot: z
    .url({ protocol: /^https?$/, error: "must be an http or https URL" })
    .transform((url) => url.replace(/\/+$/, ""))
    .default("https://slack.com/api"),
  proxy: proxySetting.optional(),
};

const schema = z.object(fields).refine(({ appToken, signingSecret }) => !appToken !== !signingSecret, {
  path: ["appToken"],
  error: "is needed for Socket Mode, or signingSecret for signed events. Give one of the two",
});

/** The options, checked and with their defaults. */
export type Settings = z.infer<typeof schema> & ProxyOptions;

export function readOptions(options: SlackOptions): Settings {
  const { data, error } = schema.safeParse(options);
  if (data) return { ...data, environment: options.environment };
  throw invalidOptions("Slack", error.issues);
}
