import { setMaxListeners } from "node:events";
import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { FaultQueue } from "../simulation/fault-queue.ts";
import { isDue, type QueuedUpdate, type UpdateQueue } from "./update-queue.ts";
import { type Fields, unixTime, violation } from "./wire.ts";

const LOOPBACK = /^http:\/\/(127\.0\.0\.1|localhost|\[::1\])(:\d+)?(\/|$)/;
const PUBLIC_PORTS = ["", "80", "88", "8443"];
const SILENCE_MS = 60_000;
const MAX_RETRY_MS = 60_000;

interface Registration {
  readonly url: string;
  readonly secret: string | undefined;
  readonly agent: Agent;
  readonly lanes: Map<string, QueuedUpdate[]>;
  readonly ended: AbortController;
  lastError?: Fields;
}

/** Posts updates to the bot's webhook: each chat's in order, and again until one is taken. */
export class WebhookDelivery {
  /** Stands for the reverse proxy behind the registered URL. Nothing is ever posted beyond loopback. */
  forwardTo: string | undefined;
  readonly #queue: UpdateQueue;
  readonly #faults: FaultQueue;
  readonly #firstRetryMs: number;
  #registration: Registration | undefined;

  constructor(queue: UpdateQueue, faults: FaultQueue, firstRetryMs: number) {
    this.#queue = queue;
    this.#faults = faults;
    this.#firstRetryMs = firstRetryMs;
  }

  get isActive(): boolean {
    return this.#registration !== undefined;
  }

  /** `setWebhook`. Plain HTTP is taken for loopback, as a self-hosted server takes it. */
  register(fields: Fields): void {
    const url = String(fields.url);
    const secret = fields.secret_token === undefined ? undefined : String(fields.secret_token);
    if (!LOOPBACK.test(url)) {
      if (!url.startsWith("https://") || !URL.canParse(url)) {
        throw violation("bad webhook: An HTTPS URL must be provided for webhook");
      }
      if (!PUBLIC_PORTS.includes(new URL(url).port)) {
        throw violation("bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443");
      }
    }
    if (secret !== undefined && !/^[\w-]{1,256}$/.test(secret)) {
      throw violation("secret token contains unallowed characters");
    }
    if (this.#registration?.url === url && this.#registration.secret === secret) return;

    this.remove();
    const agent = new Agent({ keepAlive: true, maxSockets: Number(fields.max_connections ?? 40) });
    const ended = new AbortController();
    setMaxListeners(0, ended.signal);
    this.#registration = { url, secret, agent, lanes: new Map(), ended };
    for (const entry of this.#queue.due()) this.deliver(entry);
  }

  remove(): void {
    this.#registration?.ended.abort();
    this.cutConnections();
    this.#registration = undefined;
  }

  cutConnections(): void {
    this.#registration?.agent.destroy();
  }

  /** `getWebhookInfo`. */
  info(): Fields {
    return {
      url: this.#registration?.url ?? "",
      has_custom_certificate: false,
      pending_update_count: this.#queue.due().length,
      ...this.#registration?.lastError,
    };
  }

  deliver(entry: QueuedUpdate): void {
    const registration = this.#registration;
    if (!registration) return;
    const lane = registration.lanes.get(entry.lane);
    if (lane) lane.push(entry);
    else void this.#drain(registration, entry);
  }

  async #drain(registration: Registration, first: QueuedUpdate): Promise<void> {
    const { signal } = registration.ended;
    const lane = [first];
    registration.lanes.set(first.lane, lane);
    for (const entry of lane) {
      for (let failures = 0; isDue(entry) && !signal.aborted; failures++) {
        const problem = await this.#attempt(registration, entry);
        if (!problem) {
          entry.confirmed = true;
          break;
        }
        registration.lastError = { last_error_date: unixTime(), last_error_message: problem.message };
        const backOffMs = failures && Math.min(this.#firstRetryMs * 2 ** (failures - 1), MAX_RETRY_MS);
        await sleep(problem.retryAfterMs || backOffMs, undefined, { signal }).catch(() => {});
      }
    }
    registration.lanes.delete(first.lane);
  }

  async #attempt(registration: Registration, entry: QueuedUpdate): Promise<Problem | undefined> {
    const target = this.forwardTo ?? registration.url;
    if (!LOOPBACK.test(target)) return { message: "Connection refused" };
    const fault = this.#faults.take("receive");
    if (!fault) return post(target, registration, entry.update);
    if (fault.kind === "lost-response") await post(target, registration, entry.update);
    return { message: "Connection reset by peer" };
  }
}

interface Problem {
  readonly message: string;
  readonly retryAfterMs?: number;
}

function post(url: string, { agent, secret }: Registration, update: Fields): Promise<Problem | undefined> {
  const headers = {
    "content-type": "application/json",
    ...(secret && { "x-telegram-bot-api-secret-token": secret }),
  };
  return new Promise((resolve) => {
    const call = request(url, { method: "POST", agent, headers, timeout: SILENCE_MS }, (response) => {
      const status = response.resume().statusCode ?? 0;
      if (status >= 200 && status < 300) return resolve(undefined);
      resolve({
        message: `Wrong response from the webhook: ${status} ${response.statusMessage}`,
        retryAfterMs: Math.min(Number(response.headers["retry-after"]), 3600) * 1000,
      });
    });
    call.on("timeout", () => call.destroy(new Error("Read timeout expired")));
    call.on("error", ({ message }) => resolve({ message }));
    call.end(JSON.stringify(update));
  });
}
