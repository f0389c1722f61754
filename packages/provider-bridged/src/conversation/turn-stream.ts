import type { TurnEvent } from "@coffer/agent-registry";

/** Reports one event of a turn. */
export type Emit = (event: TurnEvent) => void;

/**
 * Turns pushed events into a turn's stream. `work` starts when the stream is first read, and the stream
 * ends when it settles. Its signal also aborts when the reader walks away, and once that signal has
 * aborted, a rejection is no failure.
 */
export async function* streamTurn(
  signal: AbortSignal,
  work: (emit: Emit, signal: AbortSignal) => Promise<void>,
): AsyncGenerator<TurnEvent, void> {
  if (signal.aborted) return;
  const stop = new AbortController();
  const abort = () => stop.abort(signal.reason);
  signal.addEventListener("abort", abort);
  let pending: TurnEvent[] = [];
  let finished = false;
  let wake = () => {};
  const emit: Emit = (event) => {
    if (finished) return;
    pending.push(event);
    wake();
  };
  const outcome = work(emit, stop.signal)
    .then(
      () => undefined,
      (error: unknown) => (stop.signal.aborted ? undefined : { error }),
    )
    .finally(() => {
      finished = true;
      wake();
    });
  try {
    while (!finished || pending.length > 0) {
      if (pending.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      const batch = pending;
      pending = [];
      yield* batch;
    }
    const failure = await outcome;
    if (failure) throw failure.error;
  } finally {
    signal.removeEventListener("abort", abort);
    if (!finished) stop.abort();
    await outcome;
  }
}
