import { createHash } from "node:crypto";
import { setMaxListeners } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Delivery, SimulatedEvent } from "./delivery.ts";
import type { World } from "./world.ts";

/** Posts signed events. Chats run side by side, and each waits for one event's outcome before the next. */
export class CallbackDelivery implements Delivery {
  readonly #world: World;
  readonly #agent = new Agent({ keepAlive: true, timeout: 4000 });
  readonly #closing = new AbortController();
  readonly #queues = new Map<string, SimulatedEvent[]>();
  #url: string | undefined;

  constructor(world: World) {
    this.#world = world;
    setMaxListeners(0, this.#closing.signal);
  }

  setUrl(url: string): void {
    const first = this.#url === undefined;
    this.#url = url;
    if (first) for (const [chatId, queue] of this.#queues) void this.#drain(chatId, queue);
  }

  deliver(event: SimulatedEvent): void {
    const queue = this.#queues.get(event.chatId) ?? [];
    this.#queues.set(event.chatId, queue);
    if (queue.push(event) === 1 && this.#url !== undefined) void this.#drain(event.chatId, queue);
  }

  pending(): number {
    return [...this.#queues.values()].reduce((sum, queue) => sum + queue.length, 0);
  }

  cutConnections(): void {
    this.#agent.destroy();
  }

  close(): void {
    this.#closing.abort();
    this.#agent.destroy();
  }

  /** The body of a 200 that came in time, or undefined. */
  post(json: string): Promise<string | undefined> {
    const { signingSecret, answerTimeoutMs } = this.#world.settings;
    const signature = createHash("sha256").update(json).update(signingSecret).digest("hex");
    const headers = { "content-type": "application/json", signature };
    return new Promise((resolve) => {
      const call = request(this.#url ?? "", { method: "POST", agent: this.#agent, headers }, (response) => {
        text(response).then(
          (body) => resolve(response.statusCode === 200 ? body : undefined),
          () => resolve(undefined),
        );
      });
      const deadline = setTimeout(() => call.destroy(), answerTimeoutMs);
      call.on("error", () => resolve(undefined)).on("close", () => clearTimeout(deadline));
      call.end(json);
    });
  }

  async #drain(chatId: string, queue: SimulatedEvent[]): Promise<void> {
    const { signal } = this.#closing;
    for (let event = queue[0]; event && !signal.aborted; event = queue[0]) {
      for (const delay of [0, ...this.#world.settings.retryDelaysMs]) {
        if (delay > 0) await sleep(delay, undefined, { signal }).catch(() => {});
        if (signal.aborted || (await this.#attempt(event))) break;
      }
      queue.shift();
    }
    this.#queues.delete(chatId);
  }

  async #attempt(event: SimulatedEvent): Promise<boolean> {
    const fault = this.#world.faults.take("receive");
    if (fault && fault.kind !== "lost-response") return false;
    const taken = (await this.post(event.json)) !== undefined && !fault;
    event.acknowledged ||= taken;
    return taken;
  }
}
