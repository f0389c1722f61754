import { join } from "node:path";
import { namesIn } from "../workspace/paths.ts";

/** Shorter ids could match by chance. */
const SHORTEST_ID = 16;
const DEPTH = 5;
/** These hold programs and no sessions, and can be large. */
const INSTALLED = /^(plugins|extensions|skills|node_modules|\.git)$/;

/** The files and folders in a CLI's directory that are named after one of these sessions. */
export function sessionFiles(
  directory: string,
  sessionIds: readonly string[],
  depth: number = DEPTH,
): string[] {
  const ids = sessionIds.filter((id) => id.length >= SHORTEST_ID);
  if (ids.length === 0 || depth === 0) return [];
  const isNamed = (name: string): boolean => ids.some((id) => name.includes(id));
  const others = namesIn(directory, "directories").filter((name) => !isNamed(name) && !INSTALLED.test(name));
  return [
    ...namesIn(directory)
      .filter(isNamed)
      .map((name) => join(directory, name)),
    ...others.flatMap((name) => sessionFiles(join(directory, name), ids, depth - 1)),
  ];
}
