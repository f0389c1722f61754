import { useEffect } from "preact/hooks";
import { type Query, useLiveQuery } from "./query.ts";
import { linkHere, place } from "./router.ts";

const PAGE_SIZE = 50;
/** As `after`, it asks for the first page of turns. */
export const START = "00000000-0000-0000-0000-000000000000";

export interface Cursor {
  readonly limit: number;
  readonly before?: string;
  readonly after?: string;
}

export interface ListPage<Item> {
  /** Oldest first. */
  readonly items: Item[];
  /** Links to the neighbouring pages, where there are any. */
  readonly older: string | undefined;
  readonly newer: string | undefined;
}

/** The page of a list that the address names. Each page replaces the last, so a long list costs no more than a short one. */
export function usePage<Item>(
  key: readonly unknown[],
  load: (cursor: Cursor) => Promise<Item[]>,
  idOf: (item: Item) => string,
): Query<ListPage<Item>> {
  const { before, after } = place.value.query;
  useEffect(() => document.querySelector("main")?.scrollTo(0, 0), [before, after]);
  return useLiveQuery<ListPage<Item>>(
    [...key, before, after],
    async () => {
      // One more than is shown tells whether the list goes on.
      const found = await load({ limit: PAGE_SIZE + 1, before, after });
      const goesOn = found.length > PAGE_SIZE;
      const items = after ? found.slice(0, PAGE_SIZE) : found.slice(-PAGE_SIZE);
      const hasOlder = after ? after !== START : goesOn;
      return pageOf(items, idOf, hasOlder, after ? goesOn : before !== undefined);
    },
    { on: ["audit"], restMs: 1000, keepsLast: true },
  );
}

export function pageOf<Item>(
  items: Item[],
  idOf: (item: Item) => string,
  hasOlder: boolean,
  hasNewer: boolean,
): ListPage<Item> {
  const [first] = items;
  const last = items.at(-1);
  return {
    items,
    older: hasOlder ? linkHere({ before: first && idOf(first) }) : undefined,
    newer: hasNewer ? linkHere({ after: last && idOf(last) }) : undefined,
  };
}
