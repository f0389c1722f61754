export type { SeaTalkOptions } from "./options.ts";
export { seatalkPlugin, seatalkPlugin as default } from "./plugin.ts";
export { seatalk } from "./seatalk.ts";
