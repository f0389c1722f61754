import { fileURLToPath } from "node:url";

const inBench = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const BENCH = inBench("");
export const PEERS = inBench("peers");
export const OPENCLAW = inBench("peers/openclaw");
export const RESULTS = inBench("results");
export const ECHO_PLUGIN = inBench("plugin/echo-agent.js");
export const SHOWCASE_PLUGIN = inBench("plugin/showcase-agent.js");
export const GATEWAY_CLI = inBench("../gateway/dist/cli.js");
