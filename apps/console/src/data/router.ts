import { signal } from "@preact/signals";

type Params = Readonly<Record<string, string | undefined>>;

/** The fragment, as in `#/audit?channel=home`. Routing by it needs nothing of the server. */
interface Place {
  readonly screen: string;
  readonly id: string | undefined;
  readonly query: Params;
}

export const place = signal<Place>({ screen: "", id: undefined, query: {} });

export function startRouter(): void {
  addEventListener("hashchange", readAddress);
  readAddress();
}

export function linkTo(path: string, query: Params = {}): string {
  const search = new URLSearchParams();
  for (const [key, value] of Object.entries(query)) if (value) search.set(key, value);
  return search.size > 0 ? `#/${path}?${search}` : `#/${path}`;
}

export function linkToTurn(turn: { readonly id: string; readonly conversation_id: string }): string {
  return linkTo(`history/${turn.conversation_id}`, { turn: turn.id });
}

/** This screen with the same filters, on its first page unless `change` names another. */
export function linkHere(change: Params): string {
  const { screen, id, query } = place.value;
  const { before: _before, after: _after, turn: _turn, ...filters } = query;
  return linkTo(id ? `${screen}/${id}` : screen, { ...filters, ...change });
}

/** Takes effect at once, so that what is typed is what is shown and exported. It adds no step to Back. */
export function setFilter(name: string, value: string): void {
  history.replaceState(null, "", linkHere({ [name]: value }));
  readAddress();
}

function readAddress(): void {
  const [path = "", search] = location.hash.split("?");
  const [, screen = "", id] = path.split("/");
  place.value = { screen, id, query: Object.fromEntries(new URLSearchParams(search)) };
}
