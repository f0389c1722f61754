import type { AnthropicProvider } from "@ai-sdk/anthropic";
import type { OpenAIProvider } from "@ai-sdk/openai";
import type { ModelEntries, ModelEntry } from "./model-entries.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Only the ids that the SDK lists by name, so that one which it drops stops the build. */
type Listed<Id> = Id extends string ? (string extends Id ? never : Id) : never;

const ANTHROPIC: Listed<Parameters<AnthropicProvider["chat"]>[0]>[] = [
  "claude-sonnet-5-5",
  "claude-opus-5-5",
  "claude-haiku-5-5",
];
const OPENAI: Listed<Parameters<OpenAIProvider["responses"]>[0]>[] = [
  "gpt-6.2-sol",
  "gpt-6.2-astra",
  "gpt-6-luna",
];

const VENDORS = [
  { api: "anthropic", prefix: "ANTHROPIC", ids: ANTHROPIC },
  { api: "openai", prefix: "OPENAI", ids: OPENAI },
] as const;

/**
 * A registry for when none is configured: a few models of each vendor whose key is in `environment`.
 * It reads `ANTHROPIC_API_KEY`, `ANTHROPIC_BASE_URL`, `OPENAI_API_KEY` and `OPENAI_BASE_URL`.
 */
export function modelsFromEnvironment(environment: Environment): ModelEntries {
  const models: Record<string, ModelEntry> = {};
  for (const { api, prefix, ids } of VENDORS) {
    const api_key = environment[`${prefix}_API_KEY`]?.trim();
    const base_url = environment[`${prefix}_BASE_URL`]?.trim() || undefined;
    if (api_key) for (const model of ids) models[model] = { api, model, api_key, base_url };
  }
  return models;
}
