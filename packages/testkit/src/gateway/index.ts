/**
 * Runs the `coffer` command in a throw-away home, for tests of the whole path.
 *
 * @example
 * ```ts
 * import { testGateway } from "@coffer/testkit/gateway";
 *
 * const gateway = testGateway({ cli: "apps/gateway/dist/cli.js" });
 * await gateway.start();
 * console.log((await gateway.run(["status"])).stdout);
 * await gateway.close();
 * ```
 *
 * @module
 */
export { findChromium, findFirefox } from "./find-chromium.ts";
export type { ListedProcess } from "./processes.ts";
export { type GatewayOptions, type RunOptions, type TestGateway, testGateway } from "./test-gateway.ts";
export type { CommandResult, WatchedProcess } from "./watched-process.ts";
