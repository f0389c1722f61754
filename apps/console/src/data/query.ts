import type { LiveEvent } from "@coffer/admin-api/client";
import { type Query as Cached, keepPreviousData, QueryClient, useQuery } from "@tanstack/preact-query";

export interface Query<Data> {
  readonly data: Data | undefined;
  readonly error: Error | null;
}

type Freshness = {
  /** The events that make it stale. */
  readonly on?: readonly LiveEvent["type"][];
  /** The least time between two loads, which keeps a busy gateway from being asked without pause. */
  readonly restMs?: number;
  /** The most time between two loads. Other instances, queues and approval requests send no events. */
  readonly pollMs?: number;
  /** While the key changes with each letter typed, the last result stays on screen. */
  readonly keepsLast?: boolean;
};

// The gateway may be on this machine, so the browser's idea of being offline says nothing about it.
export const cache = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
});
const due = new WeakSet<Cached>();

/** Loads data and keeps it fresh. `load` gets what it gave last. */
export function useLiveQuery<Data>(
  queryKey: readonly unknown[],
  load: (previous: Data | undefined) => Promise<Data>,
  freshness: Freshness = {},
): Query<Data> {
  return useQuery<Data>(
    {
      queryKey,
      queryFn: () => load(cache.getQueryData(queryKey)),
      meta: freshness,
      refetchInterval: freshness.pollMs ?? 15_000,
      placeholderData: freshness.keepsLast ? keepPreviousData : undefined,
    },
    cache,
  );
}

/** Loads again what an event makes stale, or with none everything on screen. */
export function refresh(event?: LiveEvent["type"]): void {
  for (const query of cache.getQueryCache().findAll({ type: "active" })) {
    const { on = [], restMs = 500 } = (query.meta ?? {}) as Freshness;
    if (!event || on.includes(event)) void reload(query, event ? restMs : 0);
  }
}

/** A load that is under way may have missed the change. Cancelling it would starve a slow query, so one follows it. */
async function reload(query: Cached, restMs: number): Promise<void> {
  if (restMs > 0 && due.has(query)) return;
  due.add(query);
  await query.promise?.catch(() => {});
  const loadedAt = Math.max(query.state.dataUpdatedAt, query.state.errorUpdatedAt);
  await new Promise((resolve) => setTimeout(resolve, Math.min(restMs, loadedAt + restMs - Date.now())));
  await query.promise?.catch(() => {});
  due.delete(query);
  await cache.refetchQueries(
    { queryKey: query.queryKey, exact: true, type: "active" },
    { cancelRefetch: false },
  );
}
