import type { Quota, TurnEvent } from "@coffer/agent-registry";
import type { ModelUsage, RateLimits, Result, Tokens } from "./protocol.ts";

const HOUR_MS = 3_600_000;
const WINDOWS_MS = { five_hour: 5 * HOUR_MS, seven_day: 7 * 24 * HOUR_MS };

/**
 * A turn's tokens: what the session's totals have grown by since `before`. Unlike the result's own
 * figure, that includes sub-agents and compaction, so the result's serves only when `before` is unknown.
 */
export function usageOf(
  result: Result,
  before: ModelUsage | undefined,
  model: string | undefined,
): TurnEvent[] {
  if (!before)
    return [
      { type: "usage", inputTokens: inputOf(result.usage), outputTokens: result.usage.output_tokens, model },
    ];
  return Object.entries(result.modelUsage).map(([model, total]) => {
    const growth = (key: keyof typeof total) => Math.max(0, total[key] - (before[model]?.[key] ?? 0));
    const inputTokens =
      growth("inputTokens") + growth("cacheReadInputTokens") + growth("cacheCreationInputTokens");
    return {
      type: "usage",
      inputTokens,
      outputTokens: growth("outputTokens"),
      model,
      costUsd: growth("costUSD"),
    };
  });
}

/** Cached input included. */
export function inputOf(tokens: Tokens): number {
  return tokens.input_tokens + tokens.cache_read_input_tokens + tokens.cache_creation_input_tokens;
}

/** A subscription's limits. The CLI may name only the one that is nearest to being spent. */
export function quotasOf({ unifiedWindows, ...nearest }: RateLimits): Quota[] {
  return Object.entries(WINDOWS_MS).flatMap(([name, windowMs]) => {
    const window = unifiedWindows?.[name] ?? (nearest.rateLimitType === name ? nearest : undefined);
    if (typeof window?.utilization !== "number") return [];
    const resetsAt = window.resetsAt ? window.resetsAt * 1000 : undefined;
    return { windowMs, used: Math.min(1, window.utilization), resetsAt };
  });
}
