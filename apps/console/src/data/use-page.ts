import { useEffect } from "preact/hooks";
import { linkTo, type Place } from "./router.ts";
import { type Freshness, type Query, useQuery } from "./use-query.ts";

const PAGE_SIZE = 50;

export interface ListPage<Item> {
  /** Oldest first. */
  readonly items: Item[];
  readonly newest: string | undefined;
  readonly older: string | undefined;
}

/** The page of a list that the address names, with the links to its neighbours. */
export function usePage<Item extends { readonly id: string | number }>(
  { screen, id, query }: Place,
  load: (limit: number) => Promise<Item[]>,
  on: Freshness["on"],
): Query<ListPage<Item>> {
  const path = id ? `${screen}/${id}` : screen;
  const key = linkTo(path, query);
  useEffect(() => document.querySelector("main")?.scrollTo(0, 0), [key]);
  return useQuery<ListPage<Item>>(
    async () => {
      // One more than is shown tells whether there is an older page.
      const found = await load(PAGE_SIZE + 1);
      const items = found.slice(-PAGE_SIZE);
      return {
        items,
        newest: query.before && linkTo(path, { ...query, before: undefined }),
        older:
          found.length > PAGE_SIZE ? linkTo(path, { ...query, before: String(items[0]?.id) }) : undefined,
      };
    },
    { key, on, restMs: 1000 },
  );
}
