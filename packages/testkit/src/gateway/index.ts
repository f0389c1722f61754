export { findChromium, findFirefox } from "./find-chromium.ts";
export type { ListedProcess } from "./processes.ts";
export { type GatewayOptions, type RunOptions, type TestGateway, testGateway } from "./test-gateway.ts";
export type { CommandResult, WatchedProcess } from "./watched-process.ts";
