import { CofferError } from "@coffer/agent-registry";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The limits of a process pool. */
export interface ProcessPoolOptions {
  /** How many agent processes may live at once. 16 unless set. */
  readonly maxProcesses?: number;
  /** How long a process with nothing to do is kept warm. 15 minutes unless set. */
  readonly idleMs?: number;
}

/** One process's place in a pool. A new seat is safe from eviction until its first hold is released. */
export interface Seat {
  /** Prevents eviction until the returned function is called. Holds add up. */
  hold(): () => void;
  /** Frees the place, once the process is gone. */
  leave(): void;
}

/** Caps the live processes of the bridges that share it, and retires idle ones. */
export interface ProcessPool {
  readonly idleMs: number;
  /** Waits for a place, in order of arrival. `evict` must end the process and then leave the seat. */
  admit(evict: () => void, signal?: AbortSignal): Promise<Seat>;
}

/** Makes a pool. It holds nothing open by itself, so it needs no closing. */
export function createProcessPool(options: ProcessPoolOptions = {}): ProcessPool {
  const { maxProcesses = 16 } = options;
  const idleMs = Math.min(options.idleMs ?? 15 * 60_000, LONGEST_TIMER_MS);
  if (!(maxProcesses >= 1 && idleMs >= 0)) {
    throw new CofferError(
      "INVALID_OPTION",
      `A process pool needs maxProcesses of 1 or more and idleMs of 0 or more, not ${maxProcesses} and ${idleMs}.`,
    );
  }
  const waiting = new Set<() => void>();
  /** How to evict each idle process, longest idle first. */
  const idle = new Set<() => void>();
  let seated = 0;
  let leaving = 0;

  function makeRoom(): void {
    for (const enter of waiting) {
      if (seated >= maxProcesses) break;
      waiting.delete(enter);
      enter();
    }
    for (const retire of idle) {
      if (leaving >= waiting.size) break;
      retire();
    }
  }

  function takeSeat(evict: () => void): Seat {
    let state: "seated" | "leaving" | "gone" = "seated";
    let holds = 0;
    let timer: NodeJS.Timeout | undefined;
    const wake = () => {
      idle.delete(retire);
      clearTimeout(timer);
    };
    const retire = () => {
      wake();
      state = "leaving";
      leaving++;
      evict();
    };
    seated++;
    return {
      hold() {
        let released = false;
        holds++;
        wake();
        return () => {
          if (released) return;
          released = true;
          if (--holds > 0 || state !== "seated") return;
          idle.add(retire);
          timer = setTimeout(retire, idleMs).unref();
          makeRoom();
        };
      },
      leave() {
        if (state === "gone") return;
        if (state === "leaving") leaving--;
        state = "gone";
        seated--;
        wake();
        makeRoom();
      },
    };
  }

  return {
    idleMs,
    admit: (evict, signal) =>
      new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        const giveUp = () => {
          waiting.delete(enter);
          reject(signal?.reason);
        };
        const enter = () => {
          signal?.removeEventListener("abort", giveUp);
          resolve(takeSeat(evict));
        };
        signal?.addEventListener("abort", giveUp, { once: true });
        waiting.add(enter);
        makeRoom();
      }),
  };
}
