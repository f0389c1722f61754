export { startFeishuSimulator } from "./simulator.ts";
export type { FeishuCall, FeishuSimulator, FeishuSimulatorOptions } from "./simulator-types.ts";
