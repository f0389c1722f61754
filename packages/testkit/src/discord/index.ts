export { startDiscordSimulator } from "./simulator.ts";
export type { DiscordCall, DiscordSimulator, DiscordSimulatorOptions } from "./simulator-types.ts";
