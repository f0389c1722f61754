import type { Switchboard } from "@coffer/channel-core";
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import { channelHealth } from "./schemas/answers.ts";
import { settleWithin } from "./settle-within.ts";

const SECONDS = [0.01, 0.1, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 900, 3600];
const BACKLOGS = ["queued", "running", "unsent", "undelivered"] as const;

/** Coffer's metrics, in a registry of their own. */
export class Instruments {
  readonly #registry = new Registry();

  readonly turns: Counter = new Counter(
    this.#metric("turns_total", "Turns that have ended.", "channel", "agent", "outcome"),
  );
  readonly turnSeconds: Histogram = new Histogram({
    ...this.#metric("turn_duration_seconds", "From a turn's start to its end.", "agent"),
    buckets: SECONDS,
  });
  readonly waitSeconds: Histogram = new Histogram({
    ...this.#metric("turn_wait_seconds", "From a message's arrival to its turn's start.", "channel"),
    buckets: SECONDS,
  });
  readonly tokens: Counter = new Counter(
    this.#metric("tokens_total", "Tokens that agents reported.", "agent", "direction"),
  );
  readonly deliveries: Counter = new Counter(
    this.#metric("deliveries_total", "Messages that have left the outbox.", "channel", "outcome"),
  );
  readonly refusals: Counter = new Counter(
    this.#metric("refusals_total", "Events that the owner gate turned away.", "channel"),
  );

  readonly #state = new Gauge(
    this.#metric("channel_state", "1 for the channel's state on this instance.", "channel", "state"),
  );
  readonly #databaseUp = new Gauge(this.#metric("database_up", "Whether the database answered."));
  readonly #backlog = {
    queued: new Gauge(this.#metric("turns_queued", "Turns that wait in their lanes.", "channel")),
    running: new Gauge(this.#metric("turns_running", "Turns that are running.", "channel")),
    unsent: new Gauge(this.#metric("outbox_unsent", "Messages that wait to be sent.", "channel")),
    undelivered: new Gauge(this.#metric("outbox_undelivered", "Messages refused for good.", "channel")),
  };

  /** Answers while the database is away too, without the gauges that are read from it. */
  async scrape(switchboard: Switchboard): Promise<Response> {
    const channels = switchboard.health();
    const summaries = await settleWithin(() =>
      Promise.all(channels.map(async ({ name }) => ({ name, ...(await switchboard.store.summary(name)) }))),
    );
    this.#databaseUp.set(summaries ? 1 : 0);
    for (const backlog of BACKLOGS) {
      this.#backlog[backlog].reset();
      for (const summary of summaries ?? [])
        this.#backlog[backlog].set({ channel: summary.name }, summary[backlog]);
    }
    for (const { name: channel, state: current } of channels) {
      // A counter that appears only with its first event hides that event from `rate()`.
      this.refusals.inc({ channel }, 0);
      this.deliveries.inc({ channel, outcome: "undelivered" }, 0);
      for (const state of channelHealth.shape.state.options) {
        this.#state.set({ channel, state }, state === current ? 1 : 0);
      }
    }
    return new Response(await this.#registry.metrics(), {
      headers: { "content-type": this.#registry.contentType },
    });
  }

  #metric(name: string, help: string, ...labelNames: string[]) {
    return { name: `coffer_${name}`, help, labelNames, registers: [this.#registry] };
  }
}
