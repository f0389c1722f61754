import { invalidOptions } from "@coffer/channel-core";
import { type ProxyOptions, proxySetting } from "@coffer/http";
import { z } from "zod";

/** What `telegram` takes. Spaces round a value are ignored. */
export interface TelegramOptions extends ProxyOptions {
  /** From @BotFather. */
  readonly token: string;
  /** `https://api.telegram.org` unless set. Calls and downloads both go there. */
  readonly apiRoot?: string;
  /** Has Telegram post updates to `url`, proving itself with `secret`. Without it the adapter polls. */
  readonly webhook?: { readonly url: string; readonly secret: string };
}

const TOKEN_FORM = "must be the bot token alone, as @BotFather gives it: digits, a colon, then the secret";

function httpUrl(example: string): z.ZodString {
  const error = `must be an http or https URL, such as ${example}`;
  const isHttp = (value: string): boolean => /^https?:\/\//i.test(value) && URL.canParse(value);
  return z.string({ error }).trim().refine(isHttp, { error, abort: true });
}

/** The rule for each setting. No message repeats the value, which may be a secret. */
export const settings = {
  token: z
    .string({ error: TOKEN_FORM })
    .trim()
    .regex(/^\d+:\S+$/, TOKEN_FORM),
  apiRoot: httpUrl("https://api.telegram.org")
    .refine((value) => !/[@?#]/.test(value), "must hold no user name, password or query")
    .overwrite((value) => (URL.canParse(value) ? new URL(value).href.replace(/\/+$/, "") : value)),
  proxy: proxySetting,
  webhookUrl: httpUrl("https://bot.example.com/hooks/home"),
  webhookSecret: z
    .string()
    .trim()
    .regex(/^[\w-]{1,256}$/, "must be 1 to 256 letters, digits, hyphens or underscores"),
};

/** Tidies the options, or throws `INVALID_OPTION`. */
export function checkOptions(options: TelegramOptions): TelegramOptions {
  const { data, error } = z
    .object({
      token: settings.token,
      apiRoot: settings.apiRoot.optional(),
      proxy: settings.proxy.optional(),
      webhook: z.object({ url: settings.webhookUrl, secret: settings.webhookSecret }).optional(),
    })
    .safeParse(options);
  if (data) return data;
  throw invalidOptions("Telegram", error.issues);
}
