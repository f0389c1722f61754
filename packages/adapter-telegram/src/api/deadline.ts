/** The life of one call: it ends early when its caller's signal aborts or its time runs out. */
export interface Deadline {
  readonly signal: AbortSignal;
  readonly expired: boolean;
  /** Starts the time again. */
  extend(): void;
  end(): void;
}

/** Starts deadlines under long-lived signals. */
export class Deadlines {
  // One listener serves all of a signal's calls. Node walks the whole list to add or remove a listener and
  // warns from the eleventh, and on Node 20 `AbortSignal.any` leaks.
  readonly #running = new WeakMap<AbortSignal, Set<AbortController>>();

  start(parent: AbortSignal, ms: number): Deadline {
    const controller = new AbortController();
    const siblings = this.#running.get(parent) ?? this.#watch(parent);
    siblings.add(controller);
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
        siblings.delete(controller);
      },
    };
    return deadline;
  }

  #watch(parent: AbortSignal): Set<AbortController> {
    const controllers = new Set<AbortController>();
    this.#running.set(parent, controllers);
    const abortAll = (): void => {
      for (const controller of controllers) controller.abort();
    };
    parent.addEventListener("abort", abortAll, { once: true });
    return controllers;
  }
}
