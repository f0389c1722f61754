export { startSeaTalkSimulator } from "./simulator.ts";
export type { SeaTalkCall, SeaTalkSimulator, SeaTalkSimulatorOptions } from "./simulator-types.ts";
