import { HttpError } from "./http-error.ts";

/** The watch over one call. */
export interface Watch {
  /** Starts the time again. */
  extend(): void;
  /** Call it when the call is over. A second call does nothing. */
  end(): void;
}

/** A watch for a call that some other library makes. */
export interface Deadline extends Watch {
  /** Aborts, with an `HttpError` as its reason, when the caller's signal does or the time runs out. */
  readonly signal: AbortSignal;
  readonly expired: boolean;
}

interface Call {
  readonly stop: (reason: HttpError) => void;
  index: number;
}

// One listener serves all of a signal's calls: Node walks the whole list to add or remove a listener, and
// on Node 20 `AbortSignal.any` leaks. Not a `Set`, whose discarded tables keep finished calls in memory
// until a full collection.
const running = new WeakMap<AbortSignal, Call[]>();

function cancelAll(this: AbortSignal): void {
  for (const { stop } of [...(running.get(this) ?? [])]) stop(cancelled());
}

export function cancelled(): HttpError {
  return new HttpError("cancelled", "the call was cancelled");
}

/** Calls `stop` when `signal` aborts later on, or after `ms` if that is given. */
export function watch(signal: AbortSignal, ms: number | undefined, stop: Call["stop"]): Watch {
  let calls = running.get(signal);
  if (!calls) {
    calls = [];
    running.set(signal, calls);
  }
  if (calls.length === 0) signal.addEventListener("abort", cancelAll);
  const call = { stop, index: calls.length };
  calls.push(call);
  const timer =
    ms === undefined
      ? undefined
      : setTimeout(() => stop(new HttpError("timeout", `no answer in ${Math.round(ms / 1000)} s`)), ms);
  return {
    extend: () => void timer?.refresh(),
    end() {
      if (calls[call.index] !== call) return;
      clearTimeout(timer);
      const last = calls.pop() as Call;
      if (calls.length === 0) signal.removeEventListener("abort", cancelAll);
      if (last === call) return;
      last.index = call.index;
      calls[last.index] = last;
    },
  };
}

/** Gives one call `ms` to finish, under a signal that may live for months. */
export function startDeadline(parent: AbortSignal, ms: number): Deadline {
  const controller = new AbortController();
  if (parent.aborted) controller.abort(cancelled());
  const deadline = {
    ...watch(parent, ms, (reason) => {
      deadline.expired = reason.kind === "timeout";
      controller.abort(reason);
    }),
    signal: controller.signal,
    expired: false,
  };
  return deadline;
}
