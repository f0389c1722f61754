import { closeSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CofferError } from "@coffer/agent-registry";
import { tryLock } from "fs-native-extensions";
import { type Home, PRIVATE_FILE } from "./home.ts";
import { writePrivateFile } from "./text-file.ts";

// Both files in `run/` carry kernel locks, which end with their process however it ends.
// `lock` is held by whoever has the home: a gateway, or a command that opened the database itself.
// `gateway.json` is locked only while its gateway listens, so an address left by a crash is never used.

const WAIT_MS = 30_000;
const RETRY_MS = 25;

/** A gateway that is listening. */
export interface RunningGateway {
  readonly pid: number;
  /** Its release. Release 0.1 did not write one. */
  readonly version?: string;
  readonly adminUrl: string;
  readonly webhooksUrl?: string;
}

/** Gives up a lock. Safe to repeat. */
export type Release = () => void;

export type Claim = { readonly gateway: RunningGateway } | { readonly release: Release };

/** Finds the home's gateway or takes the home, waiting while a command, a start or a stop has it. */
export async function claimHome(home: Home): Promise<Claim> {
  const deadline = performance.now() + WAIT_MS;
  do {
    const gateway = findGateway(home);
    if (gateway) return { gateway };
    const release = lock(join(home.run, "lock"));
    if (release) return { release };
    await sleep(RETRY_MS);
  } while (performance.now() < deadline);
  throw new CofferError(
    "HOME_BUSY",
    `Another coffer command has been using ${home.root} for ${WAIT_MS / 1000} seconds. Try again once it has ended.`,
  );
}

export function findGateway(home: Home): RunningGateway | undefined {
  let descriptor: number;
  try {
    descriptor = openSync(addressFile(home), "r");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
  try {
    return tryLock(descriptor, { shared: true }) ? undefined : JSON.parse(readFileSync(descriptor, "utf8"));
  } finally {
    closeSync(descriptor);
  }
}

/** Tells commands where this gateway listens. Release it before the listener closes. */
export async function announceGateway(home: Home, gateway: RunningGateway): Promise<Release> {
  const path = addressFile(home);
  writePrivateFile(path, `${JSON.stringify(gateway)}\n`);
  for (;;) {
    const release = lock(path);
    if (release) {
      return () => {
        rmSync(path, { force: true });
        release();
      };
    }
    // A command is looking at the file this instant.
    await sleep(RETRY_MS);
  }
}

/** It writes in place, since the lock is on the file and not on its name. */
export function updateAddress(home: Home, gateway: RunningGateway): void {
  writeFileSync(addressFile(home), `${JSON.stringify(gateway)}\n`, { flag: "r+" });
}

function addressFile(home: Home): string {
  return join(home.run, "gateway.json");
}

function lock(path: string): Release | undefined {
  const descriptor = openSync(path, "a+", PRIVATE_FILE);
  let open = true;
  const release = (): void => {
    if (open) closeSync(descriptor);
    open = false;
  };
  if (tryLock(descriptor)) return release;
  release();
  return undefined;
}
