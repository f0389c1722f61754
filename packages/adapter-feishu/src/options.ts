import { invalidOptions } from "@coffer/channel-core";
import { type ProxyOptions, proxySetting } from "@coffer/http";
import { z } from "zod";

/** A self-built app's settings. */
export interface FeishuOptions extends ProxyOptions {
  /** Both are on the app's Credentials & Basic Info page. */
  readonly appId: string;
  readonly appSecret: string;
  /** Which of the two services the app was made on. `feishu` unless set. */
  readonly domain?: "feishu" | "lark" | undefined;
  /** In place of the domain's own address, such as `https://open.feishu.cn`. */
  readonly apiRoot?: string | undefined;
}

export const HOSTS = { feishu: "feishu.cn", lark: "larksuite.com" };

const ID_FORM =
  "must be the App ID from the app's Credentials & Basic Info page: cli_ and 16 more characters";
const SECRET_FORM = "must be the App Secret from the app's Credentials & Basic Info page, and nothing else";

/** Each option's rule. No message repeats a value. */
export const fields = {
  // Given any other id, the library neither connects nor fails.
  appId: z
    .string({ error: ID_FORM })
    .trim()
    .regex(/^cli_[\da-fA-F]{16}$/, { error: ID_FORM }),
  appSecret: z
    .string({ error: SECRET_FORM })
    .trim()
    .regex(/^[!-~]+$/, { error: SECRET_FORM }),
  domain: z
    .preprocess(
      (name) => (typeof name === "string" ? name.trim().toLowerCase() : name),
      z.enum(["feishu", "lark"], { error: "must be feishu or lark" }),
    )
    .default("feishu"),
  apiRoot: z
    .url({ protocol: /^https?$/, error: "must be an http or https URL" })
    .overwrite((url) => url.replace(/(\/open-apis)?\/*$/, ""))
    .optional(),
  proxy: proxySetting.optional(),
};

const schema = z.object(fields);

/** The options, checked and with their defaults. */
export type Settings = z.infer<typeof schema> & ProxyOptions & { readonly apiRoot: string };

export function readOptions(options: FeishuOptions): Settings {
  const { data, error } = schema.safeParse(options);
  if (data) {
    const apiRoot = data.apiRoot ?? `https://open.${HOSTS[data.domain]}`;
    return { ...data, apiRoot, environment: options.environment };
  }
  throw invalidOptions("Feishu", error.issues);
}
