/** The life of one call: it ends early when its caller's signal aborts or its time runs out. */
export interface Deadline {
  readonly signal: AbortSignal;
  readonly expired: boolean;
  /** Starts the time again. */
  extend(): void;
  /** Call it exactly once. */
  end(): void;
}

interface Running {
  readonly controller: AbortController;
  index: number;
}

/** Starts deadlines under long-lived signals. */
export class Deadlines {
  // One listener serves all of a signal's calls: Node walks the whole list to add or remove a listener, and
  // on Node 20 `AbortSignal.any` leaks. Not a `Set`, whose discarded tables keep finished calls in memory
  // until a full collection.
  readonly #running = new WeakMap<AbortSignal, Running[]>();

  start(parent: AbortSignal, ms: number): Deadline {
    const controller = new AbortController();
    const siblings = this.#running.get(parent) ?? this.#watch(parent);
    const call = { controller, index: siblings.length };
    siblings.push(call);
    if (parent.aborted) controller.abort();
    const timer = setTimeout(() => {
      deadline.expired = true;
      controller.abort();
    }, ms);
    const deadline = {
      signal: controller.signal,
      expired: false,
      extend: () => void timer.refresh(),
      end() {
        clearTimeout(timer);
        const last = siblings.pop();
        if (!last || last === call) return;
        last.index = call.index;
        siblings[last.index] = last;
      },
    };
    return deadline;
  }

  #watch(parent: AbortSignal): Running[] {
    const calls: Running[] = [];
    this.#running.set(parent, calls);
    const abortAll = (): void => {
      for (const { controller } of calls) controller.abort();
    };
    parent.addEventListener("abort", abortAll, { once: true });
    return calls;
  }
}
