import type { AgentProcess } from "./agent-process.ts";
import type { Claimant } from "./pool.ts";
import { unlessAborted } from "./waiting.ts";

/** Who needs the process, and for how long they will wait for it. */
interface Caller {
  readonly workspace: string;
  readonly signal: AbortSignal;
  readonly claimant?: Claimant;
}

/** The one process of an agent that serves all conversations. */
export interface SharedProcess<Host> {
  /** Starts the process if need be, and keeps it from eviction until `work` is done. */
  use<T>(caller: Caller, work: (host: Host) => Promise<T>): Promise<T>;
  /** Whether there is one, or one is starting. */
  isRunning(): boolean;
  /** Ends it, and any earlier one that is still retiring. */
  stop(): Promise<void>;
}

export function sharedProcess<Host extends { readonly process: AgentProcess }>(
  launch: (caller: Caller) => Promise<Host>,
): SharedProcess<Host> {
  const running = new Set<AgentProcess>();
  let current: Host | undefined;
  let starting: Promise<unknown> | undefined;
  /** Resolves if the start that is under way has to wait for a place, so that every caller hears of it. */
  let delayed: Promise<number> | undefined;

  /** Aborted once any turn needs the process, which may have been started ahead for another. */
  let needed = new AbortController();

  function needFor({ claimant }: Caller): void {
    const wanted = needed;
    if (!claimant?.needed || claimant.needed.aborted) wanted.abort();
    else claimant.needed.addEventListener("abort", () => wanted.abort());
  }

  async function start(caller: Caller): Promise<void> {
    needed = new AbortController();
    needFor(caller);
    let mustWait = (_own: number) => {};
    delayed = new Promise((resolve) => {
      mustWait = resolve;
    });
    void delayed.then(caller.claimant?.mustWait);
    // Until a dead process's tree is gone, its conversations cannot be resumed.
    if (current && !current.process.alive) await current.process.ended;
    current = await launch({ ...caller, claimant: { ...caller.claimant, mustWait, needed: needed.signal } });
    const { process } = current;
    running.add(process);
    void process.ended.then(() => running.delete(process));
    if (!process.alive) throw await process.ended;
  }

  const stopAll = () => Promise.all([...running].map((process) => process.stop()));

  return {
    async use(caller, work) {
      while (!current?.process.takesWork) {
        if (starting) {
          needFor(caller);
          void delayed?.then(caller.claimant?.mustWait);
          // If that caller gives up, this one takes over.
          await unlessAborted(starting, caller.signal);
          continue;
        }
        const started = start(caller).finally(() => {
          starting = undefined;
        });
        starting = started.catch(() => {});
        await started;
      }
      const release = current.process.hold();
      needFor(caller);
      try {
        return await work(current);
      } finally {
        release();
      }
    },
    isRunning: () => running.size > 0 || starting !== undefined,
    async stop() {
      await Promise.all([stopAll(), starting?.then(stopAll)]);
    },
  };
}
