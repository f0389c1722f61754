import { createHmac, timingSafeEqual } from "node:crypto";
import { isCofferError } from "@coffer/agent-registry";
import type { Channel } from "../hosting/channel.ts";
import { readWebhookBody, textResponse, tooLarge } from "../hosting/webhook.ts";
import { WindowCounter } from "../intake/window-counter.ts";
import { LIMITS } from "../settings/limits.ts";
import { digest } from "../support/digest.ts";
import { findTurn, promptChat, turnIdFor } from "./prompt.ts";
import type { TriggerOptions } from "./types.ts";

const MINUTE_MS = 60_000;
/** With no id to go by, the same body within about this time is a redelivery. */
const REDELIVERY_MS = 5 * MINUTE_MS;

/** Starts a turn when another program calls, such as a build server. Its secret allows nothing else. */
export class Trigger {
  readonly #name: string;
  readonly #options: TriggerOptions;
  readonly #channel: Channel;
  readonly #calls = new WindowCounter(MINUTE_MS);

  constructor(name: string, options: TriggerOptions, channel: Channel) {
    this.#name = name;
    this.#options = options;
    this.#channel = channel;
  }

  async answer(request: Request): Promise<Response> {
    if (request.method !== "POST") return textResponse(405, "A trigger takes POST.", { allow: "POST" });
    try {
      const body = await readWebhookBody(request);
      if (!body) return tooLarge();
      if (!this.#isAuthentic(request.headers, body))
        return textResponse(
          401,
          "Sign the body with X-Hub-Signature-256, or send the secret as a bearer token.",
        );
      // GitHub sends this when a webhook is set up.
      if (request.headers.get("x-github-event") === "ping") return textResponse(200, "The trigger is ready.");
      return await this.#start(request.headers, body);
    } catch (error) {
      const { report, describe } = this.#channel.settings;
      if (isCofferError(error, "QUEUE_FULL")) return tooMany(describe(error));
      // The cause can name chats, which the caller has no business knowing.
      report(`The trigger ${this.#name} could not start a turn`, error);
      return textResponse(503, "The turn could not be started. The gateway's log says why.");
    }
  }

  #isAuthentic(headers: Headers, body: Buffer): boolean {
    const { secret } = this.#options;
    const signature = headers.get("x-hub-signature-256")?.trim().toLowerCase();
    if (signature)
      return isSame(signature, `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`);
    const [, token] = /^bearer\s+(.+)$/i.exec(headers.get("authorization")?.trim() ?? "") ?? [];
    return token !== undefined && isSame(token, secret);
  }

  async #start(headers: Headers, body: Buffer): Promise<Response> {
    const { settings } = this.#channel;
    const { prompt, to, agent } = this.#options;
    const origin = { type: "trigger", name: this.#name } as const;
    const period = Math.floor(Date.now() / REDELIVERY_MS);
    const given = headers.get("x-github-delivery") || headers.get("idempotency-key");
    const key = given || `${digest(body)} ${period}`;
    const keys = given ? [key] : [key, `${digest(body)} ${period - 1}`];
    for (const turnId of keys.map((one) => turnIdFor(settings.name, origin, one))) {
      if (await findTurn(settings, turnId)) return Response.json({ turn_id: turnId, repeated: true });
    }
    const limit = LIMITS.triggerCallsPerMinute;
    // A redelivery can come before the first call's turn is stored.
    const isNew = this.#calls.count(key) === 0;
    if (isNew && this.#calls.count("") >= limit)
      return tooMany(`A trigger starts at most ${limit} turns a minute.`);
    if (isNew) for (const counted of ["", key]) this.#calls.add(counted);
    const quote = {
      kind: "event",
      author: this.#name,
      text: payloadOf(settings.clean(new TextDecoder().decode(body))),
    } as const;
    const { turnId, repeated } = await promptChat(
      this.#channel,
      origin,
      prompt,
      { to, agent, idempotencyKey: key },
      quote.text ? quote : undefined,
    );
    return Response.json({ turn_id: turnId, repeated }, { status: 202 });
  }
}

/** A log says what failed at its end, so a long payload loses its middle. */
function payloadOf(text: string): string {
  const half = LIMITS.triggerPayloadCharacters / 2;
  if (text.length <= 2 * half) return text;
  return `${text.slice(0, half)}\n[${text.length - 2 * half} characters are left out]\n${text.slice(-half)}`.toWellFormed();
}

function tooMany(text: string): Response {
  return textResponse(429, text, { "retry-after": "60" });
}

function isSame(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(digest(given)), Buffer.from(digest(expected)));
}
