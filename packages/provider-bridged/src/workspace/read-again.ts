import { statSync } from "node:fs";
import { sep } from "node:path";
import { readWorkspaceFile, type Workplace, type WorkspaceFile } from "@coffer/agent-registry";
import { CLOCK_STEP_MS, realPath } from "./paths.ts";

const KEPT_BYTES = 8 * 1024 * 1024;

interface Reading {
  readonly version: string;
  readonly file: WorkspaceFile;
}

const readings = new Map<string, Reading>();
let keptBytes = 0;

/** As `readWorkspaceFile`, for the files that every turn reads. One that has not changed gives the same object. */
export async function readAgain(
  places: Pick<Workplace, "workspace" | "repositories">,
  path: string,
  limit: number,
): Promise<WorkspaceFile | undefined> {
  const key = [places.workspace, path, limit].join("\0");
  const version = settledVersionOf(path);
  const known = readings.get(key);
  if (known && known.version === version && isStillInside(places, path, known.file)) return known.file;
  const file = await readWorkspaceFile(places, path, limit);
  if (!file || !version || version !== settledVersionOf(path)) return file;
  if (keptBytes > KEPT_BYTES) {
    readings.clear();
    keptBytes = 0;
  }
  keptBytes += key.length + file.content.length;
  readings.set(key, { version, file });
  return file;
}

function isStillInside(
  { workspace, repositories = [] }: Pick<Workplace, "workspace" | "repositories">,
  path: string,
  file: WorkspaceFile,
): boolean {
  const isInside = (root: string) => file.path.startsWith(root + sep);
  return realPath(path) === file.path && (repositories.some(isInside) || isInside(realPath(workspace)));
}

/** By the change time, which no program can set. Undefined for a file that is missing or has just changed. */
function settledVersionOf(path: string): string | undefined {
  try {
    const { dev, ino, size, ctimeMs } = statSync(path);
    return Date.now() - ctimeMs > CLOCK_STEP_MS ? [dev, ino, size, ctimeMs].join() : undefined;
  } catch {
    return undefined;
  }
}
