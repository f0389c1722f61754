export { type BuiltinAgentOptions, builtinAgent } from "./builtin-agent.ts";
export { modelsFromEnvironment } from "./environment-models.ts";
export { type ModelEntry, modelsSchema } from "./model-entries.ts";
export { builtinPlugin } from "./plugin.ts";
export { modelTranscriber, type TranscriptionOptions } from "./transcription.ts";
