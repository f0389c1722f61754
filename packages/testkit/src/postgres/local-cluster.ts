import { execFile, spawn } from "node:child_process";
import { randomInt, randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chown, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

const run = promisify(execFile);

// The server shuts down when its standard input closes, so it cannot outlive a test run that is killed.
const UNTIL_STDIN_CLOSES = 'exec 3<&0; "$@" & pid=$!; (read -r _ <&3; kill -INT $pid) 2>&- & wait $pid';

/** A server of our own, in a temporary directory. */
export interface LocalCluster {
  readonly url: string;
  stop(): Promise<void>;
  start(): Promise<void>;
  remove(): Promise<void>;
}

/** The directory of `initdb` and `postgres`: on the path, named by `pg_config`, or where Debian has them. */
export async function findPostgresBinaries(path: string): Promise<string | undefined> {
  const configured = await run("pg_config", ["--bindir"], { env: { PATH: path } }).catch(() => undefined);
  const versions = await readdir("/usr/lib/postgresql").catch(() => []);
  return [
    ...path.split(delimiter),
    configured?.stdout.trim(),
    ...versions.sort((a, b) => Number(b) - Number(a)).map((version) => `/usr/lib/postgresql/${version}/bin`),
  ].find((bin) => bin && ["initdb", "postgres"].every((name) => existsSync(join(bin, name))));
}

export async function startLocalCluster(binaries: string): Promise<LocalCluster> {
  const home = await mkdtemp(join(tmpdir(), "coffer-postgres-"));
  const data = join(home, "data");
  const password = randomUUID();
  const user = await unprivilegedUser();
  const options = { ...user, cwd: home, env: { LC_ALL: "C" } };
  let port = 0;
  let shutDown: (() => Promise<unknown>) | undefined;

  async function start(): Promise<void> {
    if (shutDown) return;
    const postgres = [join(binaries, "postgres"), "-D", data, "-h", "127.0.0.1", "-p", `${port}`, "-k", ""];
    const child = spawn("/bin/sh", ["-c", UNTIL_STDIN_CLOSES, "sh", ...postgres], {
      ...options,
      stdio: ["pipe", "ignore", "pipe"],
    });
    const exited = once(child, "exit");
    await new Promise<void>((resolve, reject) => {
      let log = "";
      child.stderr.on("data", (chunk) => {
        log = (log + chunk).slice(-4000);
        if (log.includes("ready to accept connections")) resolve();
      });
      child.on("close", () => reject(new Error(`Postgres did not start:\n${log}`)));
      exited.catch(reject);
    });
    shutDown = () => {
      child.stdin.destroy();
      return exited;
    };
  }

  async function stop(): Promise<void> {
    const stopping = shutDown?.();
    shutDown = undefined;
    await stopping;
  }

  async function remove(): Promise<void> {
    await stop();
    await rm(home, { recursive: true, force: true });
  }

  async function startOnFreePort(attempts: number): Promise<void> {
    // Below the range that outgoing connections draw from, so that the port is still free after a `stop`.
    port = randomInt(15_000, 32_000);
    await start().catch((error) => (attempts > 1 ? startOnFreePort(attempts - 1) : Promise.reject(error)));
  }

  try {
    await writeFile(join(home, "password"), password);
    if (user) for (const path of [home, join(home, "password")]) await chown(path, user.uid, user.gid);
    const account = ["--username=postgres", "--auth=scram-sha-256", "--pwfile=password"];
    await run(join(binaries, "initdb"), ["-D", data, "--encoding=UTF8", "--no-sync", ...account], options);
    await startOnFreePort(5);
  } catch (error) {
    await remove();
    throw error;
  }
  return { url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`, stop, start, remove };
}

/** Postgres refuses to run as root. */
async function unprivilegedUser(): Promise<{ uid: number; gid: number } | undefined> {
  if (process.getuid?.() !== 0) return undefined;
  const id = async (flag: string): Promise<number> => Number((await run("id", [flag, "nobody"])).stdout);
  return { uid: await id("-u"), gid: await id("-g") };
}
