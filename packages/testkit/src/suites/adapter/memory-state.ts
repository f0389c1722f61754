import type { AdapterState, Json } from "@coffer/channel-core";

/** An adapter's state that lasts as long as the object, so across calls of `listen`. Nothing expires. */
export function memoryState(): AdapterState {
  const values = new Map<string, Json>();
  return {
    get: async (key) => values.get(key),
    entries: async (prefix) =>
      [...values].filter(([key]) => key.startsWith(prefix)).sort(([a], [b]) => (a < b ? -1 : 1)),
    set: async (key, value) => void values.set(key, JSON.parse(JSON.stringify(value))),
    delete: async (key) => void values.delete(key),
  };
}
