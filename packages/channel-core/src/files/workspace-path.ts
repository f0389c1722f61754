import { realpath } from "node:fs/promises";
import { resolve, sep } from "node:path";

/** The real path of something that exists inside the workspace, links resolved, or undefined. */
export async function insideWorkspace(workspace: string, path: string): Promise<string | undefined> {
  try {
    const [root, real] = await Promise.all([realpath(workspace), realpath(resolve(workspace, path))]);
    return real.startsWith(root + sep) ? real : undefined;
  } catch {
    return undefined;
  }
}
