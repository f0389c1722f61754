import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { isWithin, realPath } from "./paths.ts";

/**
 * Up to `limit` bytes of a regular file whose real path is inside the workspace, or else undefined.
 * An agent can replace any file there with a link to a secret, or with a pipe that never ends.
 */
export function readInside(
  workspace: string,
  path: string,
  limit = Number.POSITIVE_INFINITY,
): Buffer | undefined {
  const real = realPath(path);
  if (!isWithin(realPath(workspace), real)) return undefined;
  let file: number | undefined;
  try {
    file = openSync(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(file);
    if (!stats.isFile() || realPath(real) !== real) return undefined;
    const bytes = Buffer.allocUnsafe(Math.min(stats.size, limit));
    return bytes.subarray(0, readSync(file, bytes));
  } catch {
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
