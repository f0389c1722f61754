export { startTelegramSimulator } from "./start-simulator.ts";
export type { TelegramCall, TelegramSimulator, TelegramSimulatorOptions } from "./telegram-simulator.ts";
