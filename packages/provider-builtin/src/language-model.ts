import type { LanguageModelV4 } from "@ai-sdk/provider";
import type { ModelEntry } from "./model-entries.ts";

/** Loads the one SDK package that the entry needs. */
export async function loadLanguageModel(
  entry: ModelEntry,
  fetch: typeof globalThis.fetch,
): Promise<LanguageModelV4> {
  // The SDK reads process.env for a key or a base URL that is left undefined.
  const { api, model, base_url, api_key: apiKey = "" } = entry;
  if (api === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    // Anthropic's own clients take the URL without its version, and this one with it.
    const baseURL = (base_url ?? "https://api.anthropic.com").replace(/(\/v1)?\/*$/, "/v1");
    return createAnthropic({ baseURL, apiKey, fetch }).languageModel(model);
  }
  const baseURL = base_url ?? "https://api.openai.com/v1";
  if (api === "openai") {
    const { createOpenAI } = await import("@ai-sdk/openai");
    return createOpenAI({ baseURL, apiKey, fetch }).responses(model);
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({ name: "compatible", baseURL, apiKey, fetch, includeUsage: true }).chatModel(
    model,
  );
}
