import type { LiveEvent } from "@coffer/admin-api/client";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../format.ts";
import { useLive } from "./live.ts";

export interface Query<Data> {
  readonly data?: Data;
  readonly error?: string;
  reload(): void;
}

export interface Freshness {
  /** The data is dropped and loaded anew when this changes. */
  readonly key?: string;
  /** The events that make it stale. */
  readonly on?: readonly LiveEvent["type"][];
  /** The least time between two loads, which keeps a busy gateway from being asked without pause. */
  readonly restMs?: number;
  /** The most time between two loads. Other instances, queues and approval requests send no events. */
  readonly pollMs?: number;
}

/** Loads data and keeps it fresh, with one request at a time. `load` gets what it gave last. */
export function useQuery<Data>(
  load: (previous: Data | undefined) => Promise<Data>,
  { key = "", on = [], restMs = 500, pollMs = 15_000 }: Freshness = {},
): Query<Data> {
  const [result, setResult] = useState<{ key: string; data?: Data; error?: string }>({ key });
  const latestLoad = useRef(load);
  latestLoad.current = load;
  const reload = useRef(() => {});

  useLayoutEffect(() => {
    let data: Data | undefined;
    let stale = false;
    let busy = false;
    let wanted = true;
    async function refresh(): Promise<void> {
      stale = true;
      if (busy) return;
      busy = true;
      while (stale && wanted) {
        stale = false;
        try {
          data = await latestLoad.current(data);
          if (wanted) setResult({ key, data });
        } catch (error) {
          if (wanted) setResult({ key, data, error: messageOf(error) });
        }
        await new Promise((resolve) => setTimeout(resolve, restMs));
      }
      busy = false;
    }
    reload.current = refresh;
    void refresh();
    const poll = setInterval(() => document.hidden || refresh(), pollMs);
    return () => {
      wanted = false;
      clearInterval(poll);
    };
  }, [key, restMs, pollMs]);

  useLive(({ type }) => (type === "ready" || on.includes(type)) && reload.current());
  return { ...(result.key === key ? result : {}), reload: () => reload.current() };
}
