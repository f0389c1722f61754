import type { AgentProcess } from "./agent-process.ts";

/** How long an interrupted agent gets to end its turn, within the five seconds that the core allows. */
export const INTERRUPT_MS = 2_000;

/** How long a shared process gets to end one conversation. Generous, because missing it ends all the others. */
export const SHARED_STOP_MS = 20_000;

/** How long a new process gets to answer its first request. */
export const HANDSHAKE_MS = 60_000;

/** Settles like `work`, or rejects as soon as `signal` aborts. The work itself goes on. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Whether `work` succeeds within `ms`. It goes on either way. */
export function succeedsWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  return unlessAborted(work, AbortSignal.timeout(ms)).then(
    () => true,
    () => false,
  );
}

/** Waits for `answer`, and stops the process if it takes over `ms`. `answer` must settle when the process ends. */
export async function answeredWithin<T>(ms: number, process: AgentProcess, answer: Promise<T>): Promise<T> {
  const problem = { en: `did not answer within ${ms / 1000} s`, zh: `在 ${ms / 1000} 秒内没有响应` };
  const timer = setTimeout(() => void process.stop(problem), ms);
  try {
    return await answer;
  } finally {
    clearTimeout(timer);
  }
}

/** Waits for `answer` for as long as it takes, unless `signal` aborts. From then on, as `answeredWithin`. */
export function answeredOnceAborted<T>(
  signal: AbortSignal,
  process: AgentProcess,
  answer: Promise<T>,
): Promise<T> {
  return unlessAborted(answer, signal).catch(() => answeredWithin(HANDSHAKE_MS, process, answer));
}

/** Waits for a new process's first answer. If that fails, is late or is aborted, the process is stopped. */
export async function handshake<T>(
  process: AgentProcess,
  answer: Promise<T>,
  signal: AbortSignal,
): Promise<T> {
  try {
    return await unlessAborted(answeredWithin(HANDSHAKE_MS, process, answer), signal);
  } catch (error) {
    await process.stop();
    throw error;
  }
}
