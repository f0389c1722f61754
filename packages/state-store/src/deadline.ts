/** Rejects if `work` has not settled in time. The work itself goes on, so the caller has to end it. */
export function withDeadline<Result>(work: Promise<Result>, timeoutMs: number): Promise<Result> {
  return new Promise((resolve, reject) => {
    // After a busy spell, timers run before sockets are read: an answer that has arrived gets its turn first.
    const expire = (): void => void setImmediate(() => reject(new Error(`no answer within ${timeoutMs} ms`)));
    const timer = setTimeout(expire, timeoutMs);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
