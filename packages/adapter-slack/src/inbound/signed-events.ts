import { createHmac, timingSafeEqual } from "node:crypto";
import { EventEmitter, once } from "node:events";
import type { AdapterHost, Webhook } from "@coffer/channel-core";
import { parseJson } from "@coffer/http";
import { CALL_TIMEOUT_MS } from "../api/client.ts";
import { retry } from "../api/failures.ts";
import type { Intake } from "./intake.ts";
import { notingPassed } from "./passed.ts";

/** Slack's advice, so that a recorded request cannot be replayed. */
const OLDEST_SIGNATURE_SECONDS = 300;
/**
 * Nothing shows that requests have stopped arriving, so the history is read this often. It is less than the five
 * minutes for which Slack retries, so a missed message is found one way or the other before later ones hide it.
 */
const READ_AGAIN_MS = 180_000;
/** Slack waits 3 s for an answer. */
const LISTENER_WAIT_MS = 2500;

/** Events, taps and slash commands as signed requests. The core has bounded their size. */
export class SignedEvents {
  readonly #secret: string;
  readonly #intake: Intake;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  #duty: AbortSignal | undefined;
  #listener: { readonly host: AdapterHost; readonly fail: (error: unknown) => void } | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(secret: string, intake: Intake) {
    this.#secret = secret;
    this.#intake = intake;
  }

  /** Until `signal` aborts, this instance is the one that catches up, and no new message may overtake that. */
  takeDuty(signal: AbortSignal): void {
    this.#duty = signal;
  }

  /** Passes requests to `host`, which has caught up. Resolves when the history is due to be read again. */
  async listen(host: AdapterHost, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    let stop = (): void => {};
    try {
      await new Promise<void>((resolve, fail) => {
        stop = resolve;
        signal.addEventListener("abort", stop);
        this.#listener = { host, fail };
        this.#timer = setTimeout(stop, READ_AGAIN_MS);
        host.connected();
        this.#changes.emit("listening");
      });
    } finally {
      signal.removeEventListener("abort", stop);
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#listener = undefined;
    }
  }

  /** Puts off the next reading of the history, while the last one is still going on. */
  postpone(): void {
    this.#timer?.refresh();
  }

  async handle(...[request, host]: Parameters<Webhook["handle"]>): Promise<Response> {
    const body = Buffer.from(await request.arrayBuffer());
    const fault = this.#faultOf(request.headers, body);
    if (fault) return new Response(fault, { status: 401 });
    const payload = parse(body.toString());
    if (!payload) return new Response("The body is not one of Slack's.", { status: 400 });
    if (payload.type === "url_verification") return Response.json({ challenge: payload.challenge });
    // A tap or a slash command is in no history and is never sent again, so it does not wait.
    if (payload.type === "event_callback") await this.#untilListening();
    const listener = this.#listener;
    try {
      await this.#intake.take(
        payload,
        listener?.host ?? notingPassed(host),
        AbortSignal.timeout(CALL_TIMEOUT_MS),
      );
    } catch (error) {
      // Listening then starts again, and finds the message in the history even if Slack gives up on it.
      listener?.fail(error);
      throw error;
    }
    return new Response(null, { status: 200 });
  }

  async #untilListening(): Promise<void> {
    if (this.#listener || !this.#duty || this.#duty.aborted) return;
    await once(this.#changes, "listening", { signal: AbortSignal.timeout(LISTENER_WAIT_MS) }).catch(() => {
      throw retry("The channel has yet to catch up, and will find this message in Slack's history.");
    });
  }

  #faultOf(headers: Headers, body: Buffer): string | undefined {
    const timestamp = headers.get("x-slack-request-timestamp");
    const given = /^v0=([\da-f]{64})$/.exec(headers.get("x-slack-signature") ?? "")?.[1];
    const expected = createHmac("sha256", this.#secret).update(`v0:${timestamp}:`).update(body).digest();
    if (!given || !timingSafeEqual(expected, Buffer.from(given, "hex")))
      return "The signature does not match. Check the signing secret.";
    const isFresh = Math.abs(Date.now() / 1000 - Number(timestamp)) <= OLDEST_SIGNATURE_SECONDS;
    return isFresh ? undefined : "The request's time is over five minutes off. Check this machine's clock.";
  }
}

/** An event is JSON. A slash command is a form, and a tap is JSON in a form's `payload`. */
function parse(body: string): Record<string, unknown> | undefined {
  const form = body.trimStart().startsWith("{") ? undefined : new URLSearchParams(body);
  if (form && !form.has("payload")) return Object.fromEntries(form);
  const json = parseJson(form?.get("payload") ?? body);
  return json === undefined ? undefined : Object(json);
}
