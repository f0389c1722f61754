export { scriptedClaudeCode } from "./claude-code.ts";
export { scriptedCodex } from "./codex.ts";
export { type AgentLaunch, SCRIPTED_MODELS, type ScriptedAgentOptions } from "./launch.ts";
export { scriptedQwenCode } from "./qwen-code.ts";
