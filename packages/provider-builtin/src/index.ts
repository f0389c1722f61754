export { type AiSdkAgent, aiSdkAgent } from "./ai-sdk-agent.ts";
export { type BuiltinAgentOptions, builtinAgent } from "./builtin-agent.ts";
export { modelsFromEnvironment } from "./environment-models.ts";
export { type ModelEntry, modelsSchema } from "./model-entries.ts";
export { builtinPlugin } from "./plugin.ts";
export type { McpServerEntry } from "./tools/mcp-entries.ts";
export { modelTranscriber, type TranscriptionOptions } from "./transcription.ts";
