import type { Switchboard } from "@coffer/channel-core";
import type { Instruments } from "./instruments.ts";

const MAX_WAITING = 1000;

/**
 * Starts counting, and returns the way to answer a scrape. The metrics library is slow to load, so
 * readings wait until the first scrape, or until there are many.
 */
export function watchMetrics(switchboard: Switchboard): () => Promise<Response> {
  const waiting: ((instruments: Instruments) => void)[] = [];
  let instruments: Instruments | undefined;
  let loading: Promise<Instruments> | undefined;

  function load(): Promise<Instruments> {
    loading ??= import("./instruments.ts").then(({ Instruments }) => {
      instruments = new Instruments();
      for (const reading of waiting.splice(0)) reading(instruments);
      return instruments;
    });
    return loading;
  }

  function record(reading: (instruments: Instruments) => void): void {
    if (instruments) {
      reading(instruments);
      return;
    }
    waiting.push(reading);
    // A failure to load is reported by the next scrape.
    if (waiting.length >= MAX_WAITING) load().catch(() => waiting.splice(0));
  }

  switchboard.on("turn-ended", ({ channel, turn }) => {
    const {
      agentKey: agent,
      state: outcome,
      startedAt,
      endedAt,
      createdAt,
      inputTokens,
      outputTokens,
    } = turn;
    record(({ turns, turnSeconds, waitSeconds, tokens }) => {
      turns.inc({ channel, agent, outcome });
      if (startedAt === null || endedAt === null) return;
      turnSeconds.observe({ agent }, (endedAt - startedAt) / 1000);
      waitSeconds.observe({ channel }, (startedAt - createdAt) / 1000);
      if (inputTokens) tokens.inc({ agent, direction: "input" }, inputTokens);
      if (outputTokens) tokens.inc({ agent, direction: "output" }, outputTokens);
    });
  });
  switchboard.on("refused", ({ channel }) => record(({ refusals }) => refusals.inc({ channel })));
  switchboard.on("delivery", ({ channel, failure }) => {
    const outcome = failure === undefined ? "sent" : "undelivered";
    record(({ deliveries }) => deliveries.inc({ channel, outcome }));
  });

  return async () => (await load()).scrape(switchboard);
}
