/**
 * Settings that point a real agent program at the scripted model, with a throw-away home.
 *
 * @example
 * ```ts
 * import { claudeCode } from "@coffer/provider-bridged";
 * import { scriptedClaudeCode } from "@coffer/testkit/agents";
 * import { startScriptedModel } from "@coffer/testkit/model";
 *
 * const model = await startScriptedModel();
 * const agent = claudeCode({ environment: process.env, ...scriptedClaudeCode(model.url, "scratch") });
 * ```
 *
 * @module
 */
export { scriptedClaudeCode } from "./claude-code.ts";
export { scriptedCodex } from "./codex.ts";
export { type AgentLaunch, SCRIPTED_MODELS, type ScriptedAgentOptions } from "./launch.ts";
export { scriptedQwenCode } from "./qwen-code.ts";
