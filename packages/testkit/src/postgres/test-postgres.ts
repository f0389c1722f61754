import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import { CofferError } from "@coffer/agent-registry";
import pg from "pg";
import { findPostgresBinaries, startLocalCluster } from "./local-cluster.ts";

/** A real Postgres server for tests, with fsync on. */
export interface TestPostgres {
  /** An empty database. */
  readonly url: string;
  /** Makes another empty database and returns its URL. */
  createDatabase(): Promise<string>;
  /**
   * Ends every connection and refuses new ones. A local server really shuts down.
   * Any other stays up, and closes only the databases that were made here.
   */
  stop(): Promise<void>;
  /** Undoes `stop`, at the same URLs. */
  start(): Promise<void>;
  /** Removes all that was made. */
  close(): Promise<void>;
}

type Environment = Readonly<Record<string, string | undefined>>;

/**
 * Uses the first of: the server at `COFFER_TEST_DATABASE_URL`, a container where a Docker engine answers
 * and `@testcontainers/postgresql` is installed, and a throw-away cluster from local Postgres binaries.
 *
 * ```ts
 * const postgres = await startTestPostgres();
 * const store = serverStore(await postgres.createDatabase());
 * ```
 */
export async function startTestPostgres(env: Environment = process.env): Promise<TestPostgres> {
  if (env.COFFER_TEST_DATABASE_URL) return onRunningServer(env.COFFER_TEST_DATABASE_URL);

  const containers =
    (await dockerAnswers(env)) && (await import("@testcontainers/postgresql").catch(() => undefined));
  if (containers) {
    const container = await new containers.PostgreSqlContainer("postgres:17-alpine").start();
    return onRunningServer(container.getConnectionUri(), () => container.stop());
  }

  const binaries = await findPostgresBinaries(env.PATH ?? "");
  if (!binaries) {
    throw new CofferError(
      "NO_TEST_POSTGRES",
      "These tests need Postgres 14 or later. Set COFFER_TEST_DATABASE_URL, start Docker and install " +
        "@testcontainers/postgresql, or install Postgres (apt install postgresql, brew install postgresql).",
    );
  }
  const { url, stop, start, remove } = await startLocalCluster(binaries);
  return { url, createDatabase: () => createDatabase(url, newName()), stop, start, close: remove };
}

/** Whether this machine has any of the three that `startTestPostgres` looks for. */
export async function hasTestPostgres(env: Environment = process.env): Promise<boolean> {
  const found = env.COFFER_TEST_DATABASE_URL || (await findPostgresBinaries(env.PATH ?? ""));
  return Boolean(found) || dockerAnswers(env);
}

async function onRunningServer(server: string, dispose?: () => Promise<unknown>): Promise<TestPostgres> {
  const names: string[] = [];
  const create = async (): Promise<string> => {
    const name = newName();
    const url = await createDatabase(server, name);
    names.push(name);
    return url;
  };
  const admit = (allowed: boolean): string[] =>
    names.map((name) => `alter database ${name} allow_connections ${allowed}`);
  const disconnect = (name: string): string =>
    `select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = '${name}'`;
  return {
    url: await create(),
    createDatabase: create,
    stop: () => execute(server, [...admit(false), ...names.map(disconnect)]),
    start: () => execute(server, admit(true)),
    async close() {
      const drops = names.splice(0).map((name) => `drop database ${name} with (force)`);
      await execute(server, drops);
      await dispose?.();
    },
  };
}

async function dockerAnswers(env: Environment): Promise<boolean> {
  const sockets = ["/var/run", `${env.HOME}/.docker/run`, env.XDG_RUNTIME_DIR];
  if (!env.DOCKER_HOST && !sockets.some((folder) => existsSync(`${folder}/docker.sock`))) return false;
  return promisify(execFile)("docker", ["info"], { env, timeout: 10_000 }).then(
    () => true,
    () => false,
  );
}

function newName(): string {
  return `coffer_test_${randomUUID().replaceAll("-", "")}`;
}

async function createDatabase(server: string, name: string): Promise<string> {
  await execute(server, [`create database ${name} template template0 encoding 'UTF8'`]);
  const url = new URL(server);
  url.pathname = name;
  return url.href;
}

async function execute(url: string, statements: readonly string[]): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    for (const statement of statements) await client.query(statement);
  } finally {
    await client.end();
  }
}
