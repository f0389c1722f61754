import { execFile } from "node:child_process";
import { closeSync, constants, fstatSync, openSync, rmSync } from "node:fs";
import { isIPv6, Socket } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Environment } from "../process/environment.ts";
import { lineSplitter } from "../process/lines.ts";
import { reach } from "../sandbox/outbound.ts";
import { isClosedLocalPort } from "./local-port.ts";

const { O_RDONLY, O_WRONLY, O_RDWR, O_NONBLOCK, O_NOFOLLOW } = constants;
const REQUEST = /^([\da-f-]{36}) ([\w.:-]{1,253}) (\d{1,5})$/;
const COMMAND = /^ran ([\w-]{1,100}) (.*)/;
/** Each takes three of the gateway's file descriptors. */
const MOST_CONNECTIONS = 256;

/** The first byte of an answer to the relay. */
const VERDICT = { connected: "y", denied: "n", unreachable: "e" };

/**
 * Coffer's end of a thread's relays. Codex's own proxy asks about a host only where an administrator has
 * installed a requirements file, and refuses it everywhere else, so the asking is done here.
 */
export class Network {
  /** Decides on each connection. */
  mayReach: (host: string) => Promise<boolean> = async () => false;
  /** Hears of each command that starts in the sandbox, which the shell reports on the same pipe. */
  onCommand: (callId: string, command: string) => void = () => {};
  readonly #pipes: string;
  readonly #environment: Environment;
  readonly #requests: Socket;
  readonly #open = new Set<Socket>();

  /** Relays write a line to the pipe `requests` for each pair of pipes that they make in the directory `pipes`. */
  static async open(requests: string, pipes: string, environment: Environment): Promise<Network> {
    await promisify(execFile)("mkfifo", ["-m", "600", requests], {
      env: { PATH: `/usr/bin:/bin:${environment.PATH}` },
    });
    return new Network(requests, pipes, environment);
  }

  private constructor(requests: string, pipes: string, environment: Environment) {
    this.#pipes = pipes;
    this.#environment = environment;
    // Open for writing too, so that it does not end when a relay does.
    this.#requests = openPipe(requests, O_RDWR).unref();
    const split = lineSplitter((line) => void this.#serve(line).catch(() => {}));
    this.#requests.on("data", (chunk: Buffer) => split(chunk) || this.close());
  }

  close(): void {
    this.#requests.destroy();
    for (const socket of this.#open) socket.destroy();
  }

  async #serve(line: string): Promise<void> {
    const [, callId, command = ""] = COMMAND.exec(line) ?? [];
    if (callId) return this.onCommand(callId, command);
    const [, id, host = "", port] = REQUEST.exec(line) ?? [];
    if (!id) return;
    const down = this.#take(`${id}.down`, O_WRONLY);
    this.#open.add(down.on("close", () => this.#open.delete(down)));
    try {
      const up = this.#take(`${id}.up`, O_RDONLY);
      down.on("close", () => up.destroy());
      if (this.#open.size > MOST_CONNECTIONS || (await isClosedLocalPort(host, Number(port)))) {
        return void down.end(VERDICT.unreachable);
      }
      if (!(await this.mayReach(host))) return void down.end(VERDICT.denied);
      const target = new URL(`https://${isIPv6(host) ? `[${host}]` : host}:${port}`);
      const server = await reach(target, this.#environment);
      if (down.destroyed) return void server.destroy();
      down.on("close", () => server.destroy()).write(VERDICT.connected);
      server.on("error", () => down.destroy());
      up.pipe(server).pipe(down);
    } catch {
      down.end(VERDICT.unreachable);
    }
  }

  #take(name: string, access: number): Socket {
    const path = join(this.#pipes, name);
    try {
      return openPipe(path, access);
    } finally {
      rmSync(path, { force: true });
    }
  }
}

/** A command can put anything under the name, such as a link to a file that it may not read. */
function openPipe(path: string, access: number): Socket {
  const fd = openSync(path, access | O_NONBLOCK | O_NOFOLLOW);
  if (!fstatSync(fd).isFIFO()) {
    closeSync(fd);
    throw new Error(`${path} is not a pipe.`);
  }
  const writable = access === O_WRONLY;
  return new Socket({ fd, readable: !writable, writable }).on("error", () => {});
}
