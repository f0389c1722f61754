export { startSlackSimulator } from "./simulator.ts";
export type { SlackCall, SlackProfile, SlackSimulator, SlackSimulatorOptions } from "./simulator-types.ts";
