import { chmodSync, mkdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { CofferError, errorMessage } from "@coffer/agent-registry";

/** Where Coffer keeps its files. Every path is absolute. */
export interface Home {
  readonly root: string;
  readonly config: string;
  readonly dotEnv: string;
  readonly adminToken: string;
  readonly workspace: string;
  readonly data: string;
  readonly run: string;
}

export const PRIVATE_FILE = 0o600;
const PRIVATE_DIRECTORY = 0o700;

const STICKY = 0o1000;

export function locateHome(): Home {
  const root = resolve(expandTilde(process.env.COFFER_HOME?.trim() || "~/.coffer"));
  return {
    root,
    config: join(root, "config.yaml"),
    dotEnv: join(root, ".env"),
    adminToken: join(root, "admin-token"),
    workspace: join(root, "workspace"),
    data: join(root, "data"),
    run: join(root, "run"),
  };
}

/** Service managers and config files leave `~` as it is typed. */
export function expandTilde(path: string): string {
  return path.replace(/^~(?=$|\/)/, homedir);
}

/** Creates the home if it is missing. */
export function openHome(): Home {
  const home = locateHome();
  try {
    for (const path of [home.run, home.workspace]) {
      mkdirSync(path, { recursive: true, mode: PRIVATE_DIRECTORY });
    }
  } catch (error) {
    throw new CofferError(
      "HOME_UNUSABLE",
      `Cannot use ${home.root} as Coffer's home (${errorMessage(error)}). Set COFFER_HOME to a directory that you can write to.`,
    );
  }
  return home;
}

/** The paths that hold secrets and that other users can reach, each with the mode that it should have. */
export function exposedPaths(home: Home): { path: string; mode: number }[] {
  return [
    { path: home.root, mode: PRIVATE_DIRECTORY },
    { path: home.dotEnv, mode: PRIVATE_FILE },
    { path: home.adminToken, mode: PRIVATE_FILE },
  ].filter(({ path }) => ((statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o077) !== 0);
}

/** Takes other users' access away. Returns the paths that it could not change, such as read-only mounts. */
export function makePrivate(home: Home): string[] {
  return exposedPaths(home).flatMap(({ path, mode }) => {
    // A directory that everyone shares, such as /tmp, is not Coffer's to close.
    if (statSync(path).mode & STICKY) return [path];
    try {
      chmodSync(path, mode);
      return [];
    } catch {
      return [path];
    }
  });
}
