import { spawn } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type ListedProcess, processesUnder } from "./processes.ts";
import { type CommandResult, type WatchedProcess, watch } from "./watched-process.ts";

type Environment = Readonly<Record<string, string | undefined>>;

/** What `testGateway` takes. */
export interface GatewayOptions {
  /** The path of the built `cli.js`. */
  readonly cli: string;
  /** `config.yaml`, as an object or as its text. Left out, there is no such file. */
  readonly config?: object | string;
  /** Added to an environment that is otherwise clean. */
  readonly env?: Environment;
  /** The Node.js binary that runs it. This process's unless set. */
  readonly node?: string;
}

/** For one command. */
export interface RunOptions {
  /** Its standard input. */
  readonly input?: string | Uint8Array;
  /** Added to the gateway's environment. Undefined removes a variable. */
  readonly env?: Environment;
}

/** The built `coffer` command in a throw-away home. Its listeners take free ports unless the config says. */
export interface TestGateway {
  /** The commands' working directory and their `HOME`. Scratch files can go here. */
  readonly directory: string;
  /** `COFFER_HOME`. */
  readonly home: string;
  /** The environment that commands get. Its `PATH` has `bin/` in `directory`, then the system's tools. */
  readonly env: Environment;
  /** These three throw unless the gateway is running, and change with each start. */
  readonly pid: number;
  readonly adminUrl: string;
  webhookUrl(channel: string): string;

  configure(config: object | string): void;
  /** Writes a file at a path relative to the home, and returns its full path. */
  write(path: string, content: string | Uint8Array, mode?: number): string;

  /** Resolves once `/readyz` says so, or with `listening` as soon as it has started. */
  start(options?: { readonly until?: "ready" | "listening"; readonly env?: Environment }): Promise<void>;
  /** Sends SIGTERM unless told otherwise, and waits for the exit. */
  stop(signal?: NodeJS.Signals): Promise<CommandResult>;
  /** `kill -9`. */
  kill(): Promise<CommandResult>;
  /** All that every start has printed so far. */
  output(): string;
  /** The gateway, its commands and all that they started, including whatever has outlived them. */
  processes(): Promise<ListedProcess[]>;

  run(args: readonly string[], options?: RunOptions): Promise<CommandResult>;
  /** Runs a command with `--json` and parses the result. Rejects if it fails. */
  json<Result = unknown>(...args: string[]): Promise<Result>;
  /** Starts a command without waiting for it, and leaves its input open. */
  spawn(args: readonly string[], env?: Environment): WatchedProcess;
  /** Calls the admin listener, with the admin token. */
  fetch(path: string, init?: RequestInit): Promise<Response>;

  /** Ends whatever still runs and removes the directory. */
  close(): Promise<void>;
}

/**
 * Makes the home and starts nothing.
 *
 * ```ts
 * const telegram = await startTelegramSimulator();
 * const gateway = testGateway({ cli, config: { channels: { home: telegram.channelConfig } } });
 * await gateway.start();
 * const { stdout } = await gateway.run(["status"]);
 * await gateway.close();
 * ```
 */
export function testGateway({
  cli,
  config,
  env: given,
  node = process.execPath,
}: GatewayOptions): TestGateway {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "coffer-")));
  const home = join(directory, "coffer");
  const bin = join(directory, "bin");
  mkdirSync(bin);
  // Node's own directory stays off the PATH, since agent CLIs are often installed beside it.
  symlinkSync(node, join(bin, "node"));
  const env: Environment = {
    HOME: directory,
    PATH: `${bin}:/usr/bin:/bin`,
    TZ: "UTC",
    COFFER_HOME: home,
    COFFER_ADMIN_PORT: "0",
    COFFER_WEBHOOKS_PORT: "0",
    ...given,
  };
  const alive = new Set<WatchedProcess>();
  const starts: WatchedProcess[] = [];
  let running: { process: WatchedProcess; token: string; admin: string; webhooks?: string } | undefined;

  function current(): NonNullable<typeof running> {
    if (!running) throw new Error("The gateway is not running. Call start() first.");
    return running;
  }

  const gateway: TestGateway = {
    directory,
    home,
    env,
    get pid() {
      return Number(current().process.child.pid);
    },
    get adminUrl() {
      return current().admin;
    },
    webhookUrl(channel) {
      const { webhooks } = current();
      if (!webhooks) throw new Error("The gateway has no webhook listener, since no channel needs one.");
      return `${webhooks}/hooks/${channel}`;
    },

    configure(next) {
      gateway.write("config.yaml", typeof next === "string" ? next : JSON.stringify(next, null, 2));
    },
    write(path, content, mode = 0o600) {
      const file = resolve(home, path);
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      writeFileSync(file, content, { mode });
      return file;
    },

    async start({ until = "ready", env: extra } = {}) {
      const process = gateway.spawn(["start"], extra);
      starts.push(process);
      const [line] = await process.printed(/^\{.*"msg":"Coffer is running".*\}$/m);
      const { admin, webhooks } = JSON.parse(line);
      const token =
        { ...env, ...extra }.COFFER_ADMIN_TOKEN ?? readFileSync(join(home, "admin-token"), "utf8");
      running = { process, token: token.trim(), admin, webhooks };
      while (until === "ready" && !(await gateway.fetch("/readyz")).ok) await sleep(5);
    },
    stop(signal = "SIGTERM") {
      const { process } = current();
      running = undefined;
      process.child.kill(signal);
      return process.ended;
    },
    kill: () => gateway.stop("SIGKILL"),
    output: () => starts.map((process) => process.output()).join(""),
    processes: () => processesUnder(directory),

    run(args, { input, env: extra } = {}) {
      const process = gateway.spawn(args, extra);
      process.child.stdin.end(input);
      return process.ended;
    },
    async json(...args) {
      const { code, stdout, stderr } = await gateway.run([...args, "--json"]);
      if (code !== 0) throw new Error(`coffer ${args.join(" ")} ended with code ${code}: ${stderr}`);
      return JSON.parse(stdout);
    },
    spawn(args, extra) {
      const process = watch(
        spawn(node, [resolve(cli), ...args], { cwd: directory, env: { ...env, ...extra } }),
      );
      const forget = (): boolean => alive.delete(process);
      alive.add(process);
      process.ended.then(forget, forget);
      return process;
    },
    fetch(path, init) {
      const { admin, token } = current();
      const headers = new Headers(init?.headers);
      if (!headers.has("authorization")) headers.set("authorization", `Bearer ${token}`);
      return fetch(admin + path, { ...init, headers });
    },

    async close() {
      running = undefined;
      for (const { child } of alive) child.kill("SIGKILL");
      await Promise.allSettled([...alive].map(({ ended }) => ended));
      // A killed gateway's agents can still be writing for a moment.
      rmSync(directory, { recursive: true, force: true, maxRetries: 10, retryDelay: 200 });
    },
  };
  if (config !== undefined) gateway.configure(config);
  return gateway;
}
