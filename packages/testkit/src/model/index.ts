export { defaultScript } from "./default-script.ts";
export type {
  ModelAnswer,
  ModelApi,
  ModelFailure,
  ModelReply,
  ModelRequest,
  ModelScript,
  ModelUsage,
  Picture,
} from "./script.ts";
export { type ScriptedModel, type ScriptedModelOptions, startScriptedModel } from "./server.ts";
