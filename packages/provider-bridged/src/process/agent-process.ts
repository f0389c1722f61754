import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdir } from "node:fs/promises";
import type { Duplex } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { CofferError, errorMessage, type Guard, startGuard, type Translated } from "@coffer/agent-registry";
import { lastWords } from "./last-words.ts";
import { lineSplitter, MAX_LINE_BYTES } from "./lines.ts";
import type { Claimant, ProcessPool, Seat } from "./pool.ts";
import { locate, type Program } from "./program.ts";

const DRAIN_MS = 500;

/** How to start one process of a program. */
export interface StartOptions {
  /** Follow the operator's own arguments. */
  readonly args?: readonly string[];
  /** How many two-way pipes it gets after its standard streams. */
  readonly pipes?: number;
  /** Created if it is missing. */
  readonly cwd: string;
  /** Left out only for a short check, which must not wait behind turns. */
  readonly pool?: ProcessPool;
  readonly claimant?: Claimant;
  /** Ends the wait for a place in the pool. It has no effect on a process that has started. */
  readonly signal?: AbortSignal;
}

/** Whoever reads a process's output. */
export interface Listener {
  /** A line that holds a JSON object. If this throws, the line counts as noise. */
  message(message: object): void;
  /** Any other line that is not blank. */
  noise?(): void;
}

/** A guarded child process that speaks JSON lines on its standard streams. */
export interface AgentProcess extends Pick<Guard, "branch" | "markedWith"> {
  readonly pid: number;
  /** Those that `StartOptions.pipes` asked for. They close when it ends. */
  readonly pipes: readonly Duplex[];
  /** False from the moment it exits, is evicted or is told to stop. */
  readonly alive: boolean;
  /** Alive, and not retiring. */
  readonly takesWork: boolean;
  readonly isHeld: boolean;
  /** Resolves, once its whole tree is gone, to the error for any work that was cut short. */
  readonly ended: Promise<CofferError>;
  /** Call once, straight after the start. Output waits until then. */
  listen(listener: Listener): void;
  /** Writes one line. A dead process shows in `ended`, not here. */
  send(message: unknown): void;
  /**
   * Prevents eviction until the returned function is called: hold during a turn, and during background
   * work. A new process is safe until its first hold is released. `displaced` is as for the pool's seat.
   */
  hold(displaced?: () => void): () => void;
  /** Stops it as soon as nothing holds it. Resolves to false, without waiting, if something does. */
  retire(): Promise<boolean>;
  /** Ends its whole tree. `problem`, as in "did not answer", goes into the error of `ended`. */
  stop(problem?: Translated): Promise<void>;
}

/** The error for work that was ended on purpose. */
export function stopped(name: string): CofferError {
  return new CofferError("AGENT_STOPPED", { en: `${name} was stopped.`, zh: `${name} 已停止。` });
}

/** Waits for a place in the pool, then starts the program under a guard. */
export async function startProcess(program: Program, options: StartOptions): Promise<AgentProcess> {
  const path = locate(program);
  await mkdir(options.cwd, { recursive: true });
  let started: AgentProcess | undefined;
  let isEvicted = false;
  const evict = () => {
    isEvicted = true;
    void started?.stop();
  };
  const seat = await options.pool?.admit(evict, options.signal, options.claimant);
  let guard: Guard | undefined;
  try {
    guard = startGuard(program.env);
    const child = spawn(path, [...program.args, ...(options.args ?? [])], {
      cwd: options.cwd,
      env: { ...program.env, ...guard.mark },
      // Out of the terminal's reach: on Ctrl-C the host ends turns in good order.
      detached: true,
      stdio: Array<"pipe">(3 + (options.pipes ?? 0)).fill("pipe"),
    });
    await new Promise((resolve, reject) => child.once("spawn", resolve).on("error", reject));
    started = supervise(program, child, guard, seat);
    // One that is started ahead of its turn can lose its place at any moment.
    if (isEvicted) evict();
    return started;
  } catch (cause) {
    seat?.leave();
    await guard?.endTree();
    // Node's own message for a bad argument or variable quotes its value, which may be a secret.
    const reason = (cause as NodeJS.ErrnoException).code ?? errorMessage(cause);
    throw new CofferError("AGENT_START_FAILED", {
      en: `${program.name} could not be started from ${path} (${reason}). Check the agent's command, args and env.`,
      zh: `无法从 ${path} 启动 ${program.name}（${reason}）。请检查该智能体的 command、args 和 env。`,
    });
  }
}

function supervise(
  { name, env, logger }: Program,
  child: ChildProcessWithoutNullStreams,
  guard: Guard,
  seat: Seat | undefined,
): AgentProcess {
  const fields = { agent: name, agentPid: child.pid };
  const said = lastWords(env);
  const pipes = child.stdio.slice(3) as Duplex[];
  const closed = new Promise((resolve) => child.once("close", resolve));
  const holds = new Set<object>();
  let alive = true;
  let retiring = false;
  let end: (problem: Translated | undefined) => void;

  const ended = new Promise<Translated | undefined>((resolve) => {
    end = (problem) => {
      alive = false;
      resolve(problem);
    };
  }).then(async (problem) => {
    await guard.endTree();
    child.kill("SIGKILL");
    // A process that escaped the guard could keep the pipes open for ever.
    await Promise.race([closed, delay(DRAIN_MS, undefined, { ref: false })]);
    for (const stream of [child.stdin, child.stdout, child.stderr, ...pipes]) stream.destroy();
    seat?.leave();
    logger.debug({ ...fields, problem: problem?.en }, "agent process ended");
    if (!problem) return stopped(name);
    const words = said.read();
    return new CofferError("AGENT_EXITED", {
      en: `${name} ${problem.en}${words ? `: ${words}` : "."}`,
      zh: `${name} ${problem.zh}${words ? `：${words}` : "。"}`,
    });
  });

  logger.debug(fields, "agent process started");
  child.once("exit", (code, signal) =>
    end(
      signal
        ? { en: `was killed by ${signal}`, zh: `被信号 ${signal} 终止` }
        : { en: `exited with code ${code}`, zh: `已退出，退出码为 ${code}` },
    ),
  );
  for (const stream of [child.stdin, ...pipes]) stream.on("error", () => {});
  child.stderr.setEncoding("utf8").on("data", said.add);

  function read(line: string, listener: Listener): void {
    if (!line.trim()) return;
    try {
      const message: unknown = JSON.parse(line);
      if (typeof message !== "object" || message === null) throw new TypeError("not an object");
      listener.message(message);
    } catch (error) {
      const kind = error instanceof Error ? error.name : "unknown";
      logger.warn({ ...fields, kind, length: line.length }, "agent printed a line that is not understood");
      said.add(`${line}\n`);
      listener.noise?.();
    }
  }

  return {
    pid: child.pid ?? 0,
    pipes,
    get alive() {
      return alive;
    },
    get takesWork() {
      return alive && !retiring;
    },
    get isHeld() {
      return holds.size > 0;
    },
    ended,
    listen(listener) {
      const split = lineSplitter((line) => read(line, listener));
      child.stdout.on("data", (chunk: Buffer) => {
        if (split(chunk)) return;
        const size = `${MAX_LINE_BYTES / 2 ** 20} MiB`;
        end({
          en: `printed a line of over ${size} and was stopped`,
          zh: `输出了超过 ${size} 的一行，已被停止`,
        });
      });
    },
    send(message) {
      if (alive) child.stdin.write(`${JSON.stringify(message, wellFormed)}\n`);
    },
    hold(displaced) {
      const hold = { release: seat?.hold(displaced) };
      holds.add(hold);
      return () => {
        holds.delete(hold);
        if (retiring && holds.size === 0) end(undefined);
        hold.release?.();
      };
    },
    async retire() {
      retiring = true;
      if (holds.size === 0) end(undefined);
      if (!alive) await ended;
      return !alive;
    },
    branch: guard.branch,
    markedWith: guard.markedWith,
    async stop(problem) {
      end(problem);
      await ended;
    },
  };
}

/** A strict JSON parser drops a whole line for one lone surrogate, and the turn would hang. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}
