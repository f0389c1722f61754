import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

const FIRST_BACKOFF_MS = 250;

/** Waits `ms`, or less if the signal aborts. Never rejects. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}

/** The pause after `failures` failures in a row, counted from 1. */
export function backoff(failures: number, ceilingMs: number): number {
  return Math.min(FIRST_BACKOFF_MS * 2 ** (failures - 1), ceilingMs);
}

/** The promise's result, or undefined if it takes longer than `ms`. */
export async function within<Result>(ms: number, promise: Promise<Result>): Promise<Result | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms);
  });
  try {
    return await Promise.race([promise, timeout]);
  } finally {
    clearTimeout(timer);
  }
}

/** Calls a plugin or a listener, and turns whatever it throws into a rejection. */
export async function attempt<Result>(call: () => Result | Promise<Result>): Promise<Result> {
  return call();
}

/** A controller whose signal any number of lanes may wait on. */
export function sharedAbortController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}

/** A promise and the way to resolve it. */
export interface Deferred<Value> {
  readonly promise: Promise<Value>;
  resolve(value: Value): void;
}

export function deferred<Value = void>(): Deferred<Value> {
  let resolve: (value: Value) => void = () => {};
  const promise = new Promise<Value>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

/**
 * Repeats a call until it succeeds. `pauseAfter` gets each error with the number of failures so far, and
 * returns how long to wait, or undefined to give up with that error. An abort gives up with its reason.
 */
export async function retry<Result>(
  call: () => Promise<Result>,
  pauseAfter: (error: unknown, failures: number) => number | undefined,
  signal: AbortSignal,
): Promise<Result> {
  for (let failures = 1; ; failures++) {
    signal.throwIfAborted();
    try {
      return await call();
    } catch (error) {
      const pauseMs = pauseAfter(error, failures);
      if (pauseMs === undefined) throw error;
      await pause(pauseMs, signal);
    }
  }
}
