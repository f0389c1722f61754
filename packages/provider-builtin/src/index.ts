/**
 * An agent that calls a model's API itself, with no agent program to install.
 *
 * @example
 * ```ts
 * import { builtinAgent } from "@coffer/provider-builtin";
 *
 * const support = builtinAgent({
 *   models: { local: { api: "openai-compatible", base_url: "http://127.0.0.1:11434/v1", model: "qwen3" } },
 * });
 * ```
 *
 * @module
 */
export { type AiSdkAgent, aiSdkAgent } from "./ai-sdk-agent.ts";
export { type BuiltinAgentOptions, builtinAgent } from "./builtin-agent.ts";
export { modelsFromEnvironment } from "./environment-models.ts";
export { type ModelEntry, modelsSchema } from "./model-entries.ts";
export { builtinPlugin } from "./plugin.ts";
export type { McpServerEntry } from "./tools/mcp-entries.ts";
export { modelTranscriber, type TranscriptionOptions } from "./transcription.ts";
