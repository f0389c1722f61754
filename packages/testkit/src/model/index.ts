/**
 * A model server on a loopback port that answers from a script, so a test needs no API key.
 *
 * @example
 * ```ts
 * import { builtinAgent } from "@coffer/provider-builtin";
 * import { startScriptedModel } from "@coffer/testkit/model";
 *
 * const model = await startScriptedModel();
 * const agent = builtinAgent({
 *   models: { scripted: { api: "openai-compatible", base_url: `${model.url}/v1`, model: "scripted" } },
 * });
 * ```
 *
 * @module
 */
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
