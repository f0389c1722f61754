export { type AcpOptions, acp, acpPlugin } from "./acp/acp.ts";
export type { BridgeOptions } from "./bridge-options.ts";
export { claudeCode, claudeCodePlugin } from "./claude-code/claude-code.ts";
export { codex, codexPlugin } from "./codex/codex.ts";
export { inheritedVariables } from "./inherited-variables.ts";
export { findCommand } from "./process/find-command.ts";
export { createProcessPool, type ProcessPool, type ProcessPoolOptions } from "./process/pool.ts";
