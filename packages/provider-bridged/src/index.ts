export * from "./acp/index.ts";
export type { BridgeConfig, BridgeOptions } from "./bridge-options.ts";
export type { Environment } from "./process/environment.ts";
export { findCommand } from "./process/find-command.ts";
export { createProcessPool, type ProcessPool, type ProcessPoolOptions } from "./process/pool.ts";
