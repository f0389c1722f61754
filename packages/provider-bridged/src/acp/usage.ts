import type { UsageUpdate } from "@agentclientprotocol/sdk";
import type { TurnEvent } from "@coffer/agent-registry";
import { z } from "zod";

export type Usage = Extract<TurnEvent, { type: "usage" }>;
export type Tokens = Pick<Usage, "inputTokens" | "outputTokens">;

const usageSchema = z.object({
  inputTokens: z.number(),
  outputTokens: z.number(),
  totalTokens: z.number().nullish(),
  thoughtTokens: z.number().nullish(),
});

/** Gemini CLI says here which of its models did the work. */
const modelShares = z.array(
  z.object({
    model: z.string(),
    token_count: z.object({ input_tokens: z.number(), output_tokens: z.number() }),
  }),
);

export function tokensOf(usage: unknown): Tokens | undefined {
  const tokens = usageSchema.safeParse(usage).data;
  if (!tokens) return undefined;
  // Agents differ on whether input includes cached tokens and output includes thought, but not on the total.
  const total = tokens.totalTokens ?? 0;
  const inputTokens = Math.max(tokens.inputTokens, total - tokens.outputTokens - (tokens.thoughtTokens ?? 0));
  return { inputTokens, outputTokens: Math.max(tokens.outputTokens, total - inputTokens) };
}

/** What a running total has gained. One that has fallen has started again. */
export function since(earlier: Tokens | undefined, total: Tokens): Tokens {
  if (!earlier || total.inputTokens < earlier.inputTokens) return total;
  return {
    inputTokens: total.inputTokens - earlier.inputTokens,
    outputTokens: Math.max(0, total.outputTokens - earlier.outputTokens),
  };
}

/** The context's fill, and what the session has cost since `paid` was last brought up to date. */
export function usageEvents({ used, size, cost }: UsageUpdate, paid: { costUsd?: number }): TurnEvent[] {
  const context: TurnEvent = { type: "status", context: { used, max: size } };
  if (cost?.currency !== "USD") return [context];
  const before = paid.costUsd ?? 0;
  paid.costUsd = cost.amount;
  // A total that has fallen has started again.
  const costUsd = cost.amount < before ? cost.amount : cost.amount - before;
  return [context, { type: "usage", inputTokens: 0, outputTokens: 0, costUsd }];
}

/** Divides a prompt's tokens among the models that its answer names. What none claims goes to the busiest. */
export function byModel(tokens: Tokens, answer: unknown): Usage[] {
  const shares = modelShares.safeParse(Object(answer)._meta?.quota?.model_usage).data ?? [];
  const [busiest, ...others] = shares
    .map(({ model, token_count }): Usage => {
      return {
        type: "usage",
        model,
        inputTokens: token_count.input_tokens,
        outputTokens: token_count.output_tokens,
      };
    })
    .sort((a, b) => b.inputTokens - a.inputTokens);
  const rest = (key: keyof Tokens) =>
    Math.max(
      0,
      others.reduce((left, other) => left - other[key], tokens[key]),
    );
  return [
    ...others,
    { ...busiest, type: "usage", inputTokens: rest("inputTokens"), outputTokens: rest("outputTokens") },
  ];
}
