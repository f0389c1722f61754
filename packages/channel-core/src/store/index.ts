/**
 * For code that implements a `Store`, or reads the records in one. A bot needs none of it.
 *
 * @example
 * ```ts
 * import { memoryStore } from "@coffer/channel-core";
 * import { sumUsage, usageOfTurn } from "@coffer/channel-core/store";
 *
 * const turns = await memoryStore().turns({ limit: 100 });
 * console.log(sumUsage(turns.flatMap(usageOfTurn)));
 * ```
 *
 * @module
 */
export { splitLaneId } from "./lane-id.ts";
export { personBusy } from "./people.ts";
export { foldText, searchedText } from "./search-text.ts";
export { originOf, stepsDigest } from "./turn-facts.ts";
export { sumUsage, usageOfTurn } from "./usage.ts";
