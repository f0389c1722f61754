import { once } from "node:events";
import { closeSync, fsyncSync, mkdirSync, openSync, readdirSync, renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { CofferError } from "@coffer/channel-core";

/** A cluster opens only in the minor version of PGlite that made it, so its folder is named for that. */
const CLUSTER = "pglite-0.6";

// Making a cluster takes several times the memory of running one. A thread gives all of it back.
const INITIALISE = `
  const { pglite, folder } = require("node:worker_threads").workerData;
  const { PGlite } = require(pglite);
  const startParams = [...PGlite.defaultStartParams, "-c", "shared_buffers=1MB"];
  PGlite.create(folder, { startParams }).then((db) => db.close()).then(() => process.exit(0));`;

/**
 * Takes a kernel lock, which ends with the process however that ends. Returns what gives it up.
 * Two PGlites on one directory would both open it, and one's commits would vanish.
 */
export function lockDirectory(directory: string): () => void {
  const native: { tryLock(fd: number): boolean } = createRequire(import.meta.url)("fs-native-extensions");
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  // The file is never deleted: the next process would lock a new file of the same name.
  const file = openSync(join(directory, "lock"), "a+", 0o600);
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
  const folder = join(directory, CLUSTER);
  const clusters = readdirSync(directory).filter((name) => /^pglite-[\d.]+$/.test(name));
  const other = clusters.find((name) => name !== CLUSTER);
  if (other) {
    throw new CofferError(
      "SCHEMA_TOO_NEW",
      `A newer Coffer has used ${directory}: it holds ${other}, and this release opens ${CLUSTER}. Upgrade Coffer.`,
    );
  }
  if (clusters.length > 0) {
    // PGlite would take a folder without this file for a new one, and write an empty cluster over it.
    if (readdirSync(folder).includes("PG_VERSION")) return folder;
    throw new Error(`${CLUSTER}/PG_VERSION is missing`);
  }

  const draft = `${folder}.partial`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { mode: 0o700 });
  const pglite = createRequire(import.meta.url).resolve("@electric-sql/pglite");
  const worker = new Worker(INITIALISE, { eval: true, execArgv: [], workerData: { pglite, folder: draft } });
  const [exitCode] = await once(worker, "exit");
  if (exitCode !== 0) throw new Error(`making a new database ended with code ${exitCode}`);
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
