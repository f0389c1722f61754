import { createHash, timingSafeEqual } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type AdapterHost, errorMessage, PlatformError, type Webhook } from "@coffer/channel-core";
import type { WebhookInfo } from "grammy/types";
import type { BotClient } from "../api/bot-client.ts";
import { isRefusal } from "../api/telegram-error.ts";
import type { Intake } from "./intake.ts";
import { UPDATE_KINDS } from "./update-schema.ts";

const CHECK_EVERY_MS = 60_000;
/** Telegram tries a failing webhook at least every two minutes. */
const RECENT_SECONDS = 180;

/** Updates that Telegram posts. Any instance handles them; the one that listens keeps the webhook set. */
export class WebhookReceiver {
  readonly #client: BotClient;
  readonly #intake: Intake;
  readonly #url: string;
  readonly #secret: string;
  #troubled = false;

  constructor(client: BotClient, intake: Intake, { url, secret }: { url: string; secret: string }) {
    this.#client = client;
    this.#intake = intake;
    this.#url = url;
    this.#secret = secret;
  }

  readonly handle: Webhook["handle"] = async (request, host) => {
    const proof = request.headers.get("x-telegram-bot-api-secret-token") ?? "";
    if (!timingSafeEqual(digest(proof), digest(this.#secret))) return new Response(null, { status: 401 });
    const update: unknown = await request.json().catch(() => undefined);
    if (update === undefined) return new Response(null, { status: 400 });
    // Not the request's own signal, which may abort once it is answered, while a tap's answer is on its way.
    const { signal } = new AbortController();
    try {
      await this.#intake.take([update], host, signal);
      return new Response(null, { status: 200 });
    } catch (error) {
      host.logger.warn(
        { error: errorMessage(error) },
        "An update was not stored. Telegram will post it again.",
      );
      return new Response(null, { status: 503 });
    }
  };

  /** The webhook stays set afterwards, so Telegram keeps trying until an instance is back. */
  async listen(host: AdapterHost, signal: AbortSignal): Promise<void> {
    try {
      await this.#register(signal);
      // After a failure, being registered is not yet proof that updates get through.
      if (this.#troubled) await this.#check(signal);
      this.#troubled = false;
      host.connected();
      for (;;) {
        await sleep(CHECK_EVERY_MS, undefined, { signal });
        await this.#check(signal);
      }
    } catch (error) {
      if (signal.aborted) return;
      this.#troubled = true;
      throw error;
    }
  }

  async #register(signal: AbortSignal): Promise<void> {
    const settings = { url: this.#url, secret_token: this.#secret, allowed_updates: UPDATE_KINDS };
    const results = await Promise.allSettled([
      this.#client.refreshMe(signal),
      this.#client.call("setWebhook", settings, signal),
    ]);
    const error = results.find((result) => result.status === "rejected")?.reason;
    if (isRefusal(error, 400)) {
      const remedy = "The webhook URL must be public HTTPS on port 443, 80, 88 or 8443.";
      throw new PlatformError({ kind: "retry" }, `${error.message} ${remedy}`);
    }
    if (error) throw error;
  }

  async #check(signal: AbortSignal): Promise<void> {
    const info = await webhookInfo(this.#client, signal);
    if (!info) return;
    const problem =
      info.url === this.#url
        ? deliveryProblem(info)
        : "Another program has changed this bot's webhook. Stop it, or get a new token from @BotFather with /revoke.";
    if (problem) throw new PlatformError({ kind: "wait", ms: CHECK_EVERY_MS / 4 }, problem);
  }
}

/** Undefined from a server that lacks the method, which says nothing against the webhook. */
export function webhookInfo(client: BotClient, signal: AbortSignal): Promise<WebhookInfo | undefined> {
  return client
    .call("getWebhookInfo", undefined, signal)
    .catch((error) => (isRefusal(error, 404) ? undefined : Promise.reject(error)));
}

/** Why updates are piling up at Telegram, if they are. */
export function deliveryProblem(info: WebhookInfo): string | undefined {
  const isRecent = Date.now() / 1000 - (info.last_error_date ?? 0) < RECENT_SECONDS;
  if (!isRecent || info.pending_update_count === 0) return undefined;
  return (
    `Telegram cannot deliver to the webhook (${info.last_error_message}); updates waiting: ` +
    `${info.pending_update_count}. Check that the webhook URL leads to this channel's /hooks/ address.`
  );
}

/** Of equal length whatever the text, as `timingSafeEqual` requires. */
function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
