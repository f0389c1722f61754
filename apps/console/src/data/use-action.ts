import { useRef, useState } from "preact/hooks";
import { messageOf } from "../format.ts";

export interface Action {
  readonly busy: boolean;
  readonly error: string | undefined;
  /** Does nothing while the last run is under way, as after a double click. */
  run(work: () => Promise<unknown>): Promise<void>;
}

/** Something that the operator sets off, with its progress and its failure. */
export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const running = useRef(false);
  return {
    busy: state.busy,
    error: state.error,
    async run(work) {
      if (running.current) return;
      running.current = true;
      setState({ busy: true });
      try {
        await work();
        setState({ busy: false });
      } catch (error) {
        setState({ busy: false, error: messageOf(error) });
      } finally {
        running.current = false;
      }
    },
  };
}
