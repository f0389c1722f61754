import { stopped } from "../process/agent-process.ts";
import type { ProcessPool } from "../process/pool.ts";
import type { Program } from "../process/program.ts";
import { unlessAborted } from "../process/waiting.ts";
import { type AppServer, startAppServer } from "./app-server.ts";

/** The one app-server that all conversations use. */
export interface SharedServer {
  /** Starts the server if need be, and keeps it from eviction until `work` is done. */
  use<T>(signal: AbortSignal, work: (server: AppServer) => Promise<T>): Promise<T>;
  stop(): Promise<void>;
}

export function sharedServer(program: Program, pool: ProcessPool): SharedServer {
  let server: AppServer | undefined;
  let starting: Promise<unknown> | undefined;

  async function start(signal: AbortSignal): Promise<void> {
    // Until the last server is gone, its threads cannot be resumed.
    await server?.process.ended;
    server = await startAppServer(program, { pool, signal });
  }

  return {
    async use(signal, work) {
      while (!server?.process.alive) {
        if (starting) {
          // If that caller gives up, this one takes over.
          await unlessAborted(starting, signal);
          continue;
        }
        const started = start(signal).finally(() => {
          starting = undefined;
        });
        starting = started.catch(() => {});
        await started;
        if (!server?.process.alive) throw (await server?.process.ended) ?? stopped(program.name);
      }
      const release = server.process.hold();
      try {
        return await work(server);
      } finally {
        release();
      }
    },
    async stop() {
      await Promise.all([server?.process.stop(), starting?.then(() => server?.process.stop())]);
    },
  };
}
