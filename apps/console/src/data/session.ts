import { type AdminClient, createAdminClient } from "@coffer/admin-api/client";
import { messageOf } from "../format.ts";
import { Cell } from "./cell.ts";

const KEY = "coffer.session";
const url = new URL(".", location.href).href;

type Session = { readonly state: "in" | "entering" } | { readonly state: "out"; readonly reason?: string };

export const session = new Cell<Session>({ state: "entering" });

export const api: AdminClient = createAdminClient({
  url,
  async fetch(request) {
    const token = localStorage.getItem(KEY);
    request.headers.set("authorization", `Bearer ${token}`);
    const response = await fetch(request);
    // A late refusal of an old session must not end a new one.
    if (response.status === 401 && token && token === localStorage.getItem(KEY)) {
      forget("Your session has ended, as it does when Coffer restarts.");
    }
    return response;
  },
});

export function startSession(): void {
  addEventListener("hashchange", takeTicket);
  addEventListener("storage", ({ key }) => key === KEY && resume());
  if (!takeTicket()) resume();
}

export async function signOut(): Promise<void> {
  // If Coffer is away, the session is still forgotten here.
  await api.signOut().catch(() => {});
  forget();
}

function resume(reason?: string): void {
  session.set(localStorage.getItem(KEY) ? { state: "in" } : { state: "out", reason });
}

function forget(reason?: string): void {
  localStorage.removeItem(KEY);
  resume(reason);
}

/** Signs in if the address is a link such as `#ticket=…`, or `#ticket=…&to=chat`. */
function takeTicket(): boolean {
  const link = new URLSearchParams(location.hash.slice(1));
  const ticket = link.get("ticket");
  if (!ticket) return false;
  history.replaceState(null, "", `#/${link.get("to") ?? ""}`);
  session.set({ state: "entering" });
  createAdminClient({ url })
    .signIn(ticket)
    .then((signedIn) => localStorage.setItem(KEY, signedIn.session))
    .then(
      () => resume(),
      (error) => resume(messageOf(error)),
    );
  return true;
}
