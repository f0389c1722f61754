import { join } from "node:path";
import { isWithin, namesIn, realPath } from "./paths.ts";

/** Directories in the workspace from which some agent loads hooks, servers, skills or permissions. */
export const SETTINGS_DIRECTORIES = [".claude", ".codex", ".agents", ".qwen", ".gemini"];

/** Files of the same kind. */
export const SETTINGS_FILES = [".mcp.json"];

/** What may appear in Coffer's home at any moment, and must be out of reach from that moment. */
export const SECRET_FILES = [".env", "admin-token", "config.yaml"];

/**
 * The real paths of all that is in Coffer's home but the workspace. Neither CLI can be denied the home
 * as a whole: the denial would win over the workspace inside it, in Codex for approved commands only.
 */
export function privatePaths(home: string, workspace: string): string[] {
  const realWorkspace = realPath(workspace);
  return namesIn(home)
    .map((name) => realPath(join(home, name)))
    .filter((path) => !isWithin(path, realWorkspace));
}
