export type { SeaTalkOptions } from "./options.ts";
export { seatalkPlugin } from "./plugin.ts";
export { seatalk } from "./seatalk.ts";
