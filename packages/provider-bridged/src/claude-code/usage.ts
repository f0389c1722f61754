import type { TurnEvent } from "@coffer/agent-registry";
import type { ModelUsage, Result } from "./protocol.ts";

/**
 * A turn's tokens: what the session's totals have grown by since `before`. Unlike the result's own
 * figure, that includes sub-agents and compaction, so the result's serves only when `before` is unknown.
 */
export function usageOf(result: Result, before: ModelUsage | undefined): TurnEvent[] {
  if (!before) {
    const { input_tokens, cache_read_input_tokens, cache_creation_input_tokens, output_tokens } =
      result.usage;
    const inputTokens = input_tokens + cache_read_input_tokens + cache_creation_input_tokens;
    return [{ type: "usage", inputTokens, outputTokens: output_tokens }];
  }
  return Object.entries(result.modelUsage).map(([model, total]) => {
    const growth = (key: keyof typeof total) => Math.max(0, total[key] - (before[model]?.[key] ?? 0));
    const inputTokens =
      growth("inputTokens") + growth("cacheReadInputTokens") + growth("cacheCreationInputTokens");
    return { type: "usage", inputTokens, outputTokens: growth("outputTokens"), model };
  });
}
