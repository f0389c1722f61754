import { constants } from "node:fs";
import { type FileHandle, open, readlink, realpath } from "node:fs/promises";
import { resolve, sep } from "node:path";
import type { TurnRequest } from "./turn-request.ts";

/** On macOS this flag refuses a link anywhere in a path. Node has no name for it. */
const O_NOFOLLOW_ANY = 0x20000000;
const NO_LINKS = process.platform === "darwin" ? O_NOFOLLOW_ANY : constants.O_NOFOLLOW;

/** A regular file of the workspace. `content` is shorter than `size` when the file is over the limit. */
export interface WorkspaceFile {
  /** With its links resolved. */
  readonly path: string;
  readonly size: number;
  readonly content: Buffer;
}

/**
 * Reads up to `limit` bytes of a regular file that really lies in the workspace or one of its repositories.
 * Anything else gives undefined: an agent can replace a file there with a link to a secret, or with a pipe
 * that never ends. A relative path starts at the workspace.
 */
export async function readWorkspaceFile(
  { workspace, repositories = [] }: Pick<TurnRequest, "workspace" | "repositories">,
  path: string,
  limit: number = Number.POSITIVE_INFINITY,
): Promise<WorkspaceFile | undefined> {
  let file: FileHandle | undefined;
  try {
    const [root, real] = await Promise.all([realpath(workspace), realpath(resolve(workspace, path))]);
    const isInside = (candidate: string): boolean =>
      [root, ...repositories].some((directory) => candidate.startsWith(directory + sep));
    if (!isInside(real)) return undefined;
    file = await open(real, constants.O_RDONLY | constants.O_NONBLOCK | NO_LINKS);
    // A directory on the way may have become a link since it was resolved.
    if (process.platform === "linux" && !isInside(await readlink(`/proc/self/fd/${file.fd}`)))
      return undefined;
    const stats = await file.stat();
    if (!stats.isFile()) return undefined;
    const room = Buffer.allocUnsafe(Math.min(stats.size, limit));
    const { bytesRead } = await file.read(room, 0, room.length, 0);
    return { path: real, size: stats.size, content: room.subarray(0, bytesRead) };
  } catch {
    return undefined;
  } finally {
    await file?.close();
  }
}
