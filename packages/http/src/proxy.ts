import { z } from "zod";

/** How a client reaches the network. With neither member, it connects directly. */
export interface ProxyOptions {
  /** The URL of an HTTP proxy, with its credentials if it needs any. Every call goes through it. */
  readonly proxy?: string | undefined;
  /**
   * Without `proxy`, where `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` are looked up, in either letter case.
   * They never apply to this machine. Nothing else is read from it.
   */
  readonly environment?: Readonly<Record<string, string | undefined>> | undefined;
}

const FORM = "must be an http or https URL, such as http://127.0.0.1:3128";

/** The rule for a `proxy` setting. No message repeats the value, which may hold a password. */
export const proxySetting: z.ZodString = z
  .string({ error: FORM })
  .trim()
  .refine((value) => /^https?:\/\//i.test(value) && URL.canParse(value), { error: FORM, abort: true })
  .refine(
    (value) => !/%(?![\da-f]{2})/i.test(value),
    "must have any % in its user name or password written as %25",
  );

const THIS_MACHINE = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** The proxy through which `url` is reached, if any. A WebSocket counts as the HTTP that it starts as. */
export function proxyFor(url: URL, { proxy, environment = {} }: ProxyOptions): string | undefined {
  if (proxy) return proxy;
  const setting = (name: string): string | undefined =>
    environment[name]?.trim() || environment[name.toUpperCase()]?.trim();
  const secure = url.protocol === "https:" || url.protocol === "wss:";
  const chosen = (secure && setting("https_proxy")) || setting("http_proxy");
  if (!chosen || THIS_MACHINE.test(url.hostname)) return undefined;

  const names = [url.hostname, `${url.hostname}:${url.port || (secure ? 443 : 80)}`];
  const isExempt = (setting("no_proxy") ?? "")
    .toLowerCase()
    .split(/[,\s]+/)
    .map((entry) => entry.replace(/^\*?\./, ""))
    .some((entry) => entry === "*" || names.some((name) => `.${name}`.endsWith(`.${entry}`)));
  if (isExempt) return undefined;
  // curl takes a bare host and port, so people write that.
  return chosen.includes("://") ? chosen : `http://${chosen}`;
}
