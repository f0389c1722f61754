import { setFlagsFromString } from "node:v8";

/** Node.js 24 would let a burst of messages grow the young generation to eight times this. */
const YOUNG_GENERATION = "--max-semi-space-size=8";

/** `process.execve` came with Node.js 22.15. Earlier versions keep the young generation small by themselves. */
interface Replaceable {
  execve?(file: string, args: readonly string[]): never;
}

/**
 * Keeps a gateway's memory near what it really uses. V8 sizes its heap by the machine's memory, and so keeps
 * hundreds of megabytes of garbage. Call it before anything else is loaded, since it may start the program again.
 */
export function limitHeapGrowth(): void {
  const { execPath, execArgv, argv, env, channel } = process;
  const isSized = /--max[-_]semi[-_]space[-_]size/.test(`${execArgv} ${env.NODE_OPTIONS}`);
  // That flag is read only as Node.js starts. The process keeps its id, but would lose a supervisor's IPC channel.
  if (!isSized && !channel)
    (process as Replaceable).execve?.(execPath, [execPath, YOUNG_GENERATION, ...execArgv, ...argv.slice(1)]);
  setFlagsFromString("--heap-growing-percent=40");
  // Optimising the HTTP parser's WebAssembly takes 25 MB, which is never given back.
  // The embedded store's `leanWasm` sets the same flags, but a gateway on a Postgres server never opens that store.
  setFlagsFromString("--no-wasm-tier-up");
  setFlagsFromString("--no-wasm-dynamic-tiering");
}
