import { execFile } from "node:child_process";
import { closeSync, fsyncSync, mkdirSync, mkdtempSync, openSync, readdirSync, renameSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { CofferError } from "@coffer/channel-core";

/** A cluster opens only in the minor version of PGlite that made it, so its folder is named for that. */
const CLUSTER = "pglite-0.6";
const DRAFT = "unfinished-";

// Making a cluster takes several times the memory of running one, and only a process gives all of it back.
const INITIALISE = `
  const [pglite, folder] = process.argv.slice(1);
  process.stdin.on("end", () => process.exit(1)).resume();
  require(pglite).PGlite.create(folder).then((db) => db.close()).then(
    () => process.exit(0),
    (error) => { console.error(error.message ?? error); process.exit(1); },
  );`;

/**
 * Takes a kernel lock, which ends with the process however that ends. Returns what gives it up.
 * Two PGlites on one directory would both open it, and one's commits would vanish.
 */
export function lockDirectory(directory: string): () => void {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  return lockFile(directory, "lock");
}

/** A second lock, on a file of the cluster, for when someone has deleted `lock` in the belief that it is stale. */
export function lockCluster(directory: string): () => void {
  return lockFile(directory, join(CLUSTER, "PG_VERSION"));
}

function lockFile(directory: string, name: string): () => void {
  const require = createRequire(import.meta.url);
  const native: { tryLock(fd: number): boolean } = require("fs-native-extensions");
  const file = openSync(join(directory, name), "a+", 0o600);
  let locked = false;
  try {
    locked = native.tryLock(file);
  } finally {
    if (!locked) closeSync(file);
  }
  if (locked) return () => closeSync(file);
  throw new CofferError(
    "DATA_DIRECTORY_LOCKED",
    `Another Coffer is using the database in ${directory}. Stop it, or give this one a directory of its own.`,
  );
}

/** The folder of the directory's cluster. A new one gets that name only once it is whole and on disk. */
export async function ensureCluster(directory: string): Promise<string> {
  const folder = await findOrMakeCluster(directory);
  // Last, and at every start, since a killed start's process can go on writing its draft for a while.
  for (const name of readdirSync(directory).filter((name) => name.startsWith(DRAFT))) {
    await rm(join(directory, name), { recursive: true, force: true, maxRetries: 10 }).catch(() => {});
  }
  return folder;
}

async function findOrMakeCluster(directory: string): Promise<string> {
  const folder = join(directory, CLUSTER);
  const clusters = readdirSync(directory).filter((name) => /^pglite-[\d.]+$/.test(name));
  const other = clusters.find((name) => name.localeCompare(CLUSTER, "en", { numeric: true }) > 0);
  if (other) {
    throw new CofferError(
      "SCHEMA_TOO_NEW",
      `A newer Coffer has used ${directory}: it holds ${other}, and this release opens ${CLUSTER}. Upgrade Coffer.`,
    );
  }
  if (clusters.length > 0 && !clusters.includes(CLUSTER)) {
    throw new CofferError(
      "STORE_MISCONFIGURED",
      `${directory} holds ${clusters[0]}, from an older Coffer, and this release opens only ${CLUSTER}. ` +
        "Run coffer backup with the release that made it, move the directory away, and run coffer restore with this one.",
    );
  }
  if (clusters.length > 0) {
    // PGlite would take a folder without this file for a new one, and write an empty cluster over it.
    if (readdirSync(folder).includes("PG_VERSION")) return folder;
    throw new Error(`${CLUSTER}/PG_VERSION is missing`);
  }

  // A new name each time, since the process of a start that was killed may still be writing to its own.
  const draft = mkdtempSync(join(directory, DRAFT));
  const pglite = createRequire(import.meta.url).resolve("@electric-sql/pglite");
  await promisify(execFile)(process.execPath, ["--liftoff-only", "-e", INITIALISE, pglite, draft]).catch(
    (error) => {
      throw new Error(
        `creating it failed (${error.stderr?.trim().slice(-200) || error.signal || error.code})`,
      );
    },
  );
  for (const path of readdirSync(draft, { recursive: true, encoding: "utf8" })) syncPath(join(draft, path));
  syncPath(draft);
  renameSync(draft, folder);
  syncPath(directory);
  return folder;
}

export function syncPath(path: string): void {
  const file = openSync(path, "r");
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}
