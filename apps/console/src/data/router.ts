import { Cell } from "./cell.ts";

/** The fragment, as in `#/audit?channel=home`. Routing by it needs nothing of the server. */
export interface Place {
  readonly screen: string;
  readonly id: string | undefined;
  readonly query: Readonly<Record<string, string>>;
}

export const place = new Cell<Place>({ screen: "", id: undefined, query: {} });

export function startRouter(): void {
  const read = (): void => {
    const [path = "", search] = location.hash.split("?");
    const [, screen = "", id] = path.split("/");
    place.set({ screen, id, query: Object.fromEntries(new URLSearchParams(search)) });
  };
  addEventListener("hashchange", read);
  read();
}

export function linkTo(path: string, query: Readonly<Record<string, string | undefined>> = {}): string {
  const search = new URLSearchParams();
  for (const [key, value] of Object.entries(query)) if (value) search.set(key, value);
  return search.size > 0 ? `#/${path}?${search}` : `#/${path}`;
}
