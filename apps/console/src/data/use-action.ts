import { useMutation } from "@tanstack/preact-query";
import { useEffect, useRef } from "preact/hooks";
import { cache, refresh } from "./query.ts";

export interface Action {
  readonly busy: boolean;
  readonly error: Error | null;
  /** Does nothing while the last run is under way, as after a double click. */
  run(work: () => Promise<unknown>): void;
}

/** Runs an operator's action. Its error is cleared when `about` changes, since the error may no longer hold. */
export function useAction(about?: unknown): Action {
  const running = useRef(false);
  const { isPending, error, mutate, reset } = useMutation(
    {
      mutationFn: (work: () => Promise<unknown>) => work(),
      onSettled() {
        running.current = false;
        refresh();
      },
    },
    cache,
  );
  useEffect(() => void (error && reset()), [about]);
  return {
    busy: isPending,
    error,
    run(work) {
      if (running.current) return;
      running.current = true;
      mutate(work);
    },
  };
}
