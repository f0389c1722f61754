import { relative, sep } from "node:path";
import type { ImportGraph } from "./imports.ts";

/** What `channel-core/src` holds, from top to bottom. Each imports only from itself and those below it. */
const FLOORS: readonly string[] = [
  "index.ts",
  "switchboard",
  "hosting",
  "intake",
  "commands",
  "turns",
  "delivery",
  "changes",
  "commit",
  "settings",
  "store",
  "messages",
  "adapter",
  "text",
  "support",
];

/** The files under `directory` that are on no floor, or that import from a floor above their own. */
export function floorFaults(directory: string, graph: ImportGraph): string[] {
  const floorOf = (file: string): number => FLOORS.indexOf(relative(directory, file).split(sep)[0] ?? "");
  return [...graph].flatMap(([file, targets]) => {
    const floor = floorOf(file);
    if (floor < 0)
      return `${file} is on no floor. Move it, or add its folder to scripts/boundaries/floors.ts.`;
    return targets
      .filter((target) => floorOf(target) >= 0 && floorOf(target) < floor)
      .map(
        (target) => `${file} may not import ${target}: ${FLOORS[floorOf(target)]} is above ${FLOORS[floor]}.`,
      );
  });
}
