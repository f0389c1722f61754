/**
 * Runs Claude Code, Codex, or any program that speaks the Agent Client Protocol, as an agent.
 *
 * @example
 * ```ts
 * import { claudeCode, codex, createProcessPool } from "@coffer/provider-bridged";
 *
 * const shared = { environment: process.env, pool: createProcessPool({ maxProcesses: 8 }) };
 * const agents = { claude_code: claudeCode(shared), codex: codex(shared) };
 * ```
 *
 * @module
 */
export { type AcpOptions, acp, acpPlugin } from "./acp/acp.ts";
export type { BridgeOptions } from "./bridge-options.ts";
export { claudeCode, claudeCodePlugin } from "./claude-code/claude-code.ts";
export { codex, codexPlugin } from "./codex/codex.ts";
export { inheritedVariables } from "./inherited-variables.ts";
export { findCommand } from "./process/find-command.ts";
export { createProcessPool, type ProcessPool, type ProcessPoolOptions } from "./process/pool.ts";
