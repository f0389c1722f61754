import { type AdminClient, type ChatFile, createAdminClient } from "@coffer/admin-api/client";
import { signal } from "@preact/signals";
import { messageOf } from "../format.ts";
import { cache } from "./query.ts";

const KEY = "coffer.session";
const url = new URL(".", location.href).href;

type Session = { readonly state: "in" | "entering" } | { readonly state: "out"; readonly reason?: string };

export const session = signal<Session>({ state: "entering" });

export const api: AdminClient = clientOver(fetch);

export function startSession(): void {
  addEventListener("hashchange", takeTicket);
  addEventListener("storage", ({ key }) => key === KEY && resume());
  if (!takeTicket()) resume();
}

/** If Coffer cannot be told, this browser still forgets the session. */
export function signOut(): Promise<void> {
  return api.signOut().then(
    () => forget(),
    (error) =>
      forget(
        `This browser has forgotten its session, but Coffer could not be told to end it. A copy of it would work until Coffer restarts, or for up to seven days. ${messageOf(error)}`,
      ),
  );
}

/** `fetch` cannot report an upload's progress in every browser, so this one request is an `XMLHttpRequest`. */
export function uploadWithProgress(
  file: File,
  onProgress: (bytes: number) => void,
  stop: AbortSignal,
): Promise<ChatFile> {
  const client = clientOver(
    (request) =>
      new Promise((resolve, reject) => {
        stop.throwIfAborted();
        const upload = new XMLHttpRequest();
        const abort = (): void => upload.abort();
        upload.open(request.method, request.url);
        for (const [name, value] of request.headers) upload.setRequestHeader(name, value);
        upload.upload.onprogress = ({ loaded }) => onProgress(loaded);
        upload.onloadend = () => {
          stop.removeEventListener("abort", abort);
          const headers = { "content-type": upload.getResponseHeader("content-type") ?? "" };
          if (upload.status === 0) reject(new Error("The upload broke off."));
          else resolve(new Response(upload.responseText, { status: upload.status, headers }));
        };
        stop.addEventListener("abort", abort);
        upload.send(file);
      }),
  );
  return client.uploadChatFile(file.name, file);
}

function clientOver(send: (request: Request) => Promise<Response>): AdminClient {
  return createAdminClient({
    url,
    async fetch(request) {
      const token = localStorage.getItem(KEY);
      request.headers.set("authorization", `Bearer ${token}`);
      const response = await send(request);
      // A late refusal of an old session must not end a new one.
      if (response.status === 401 && token && token === localStorage.getItem(KEY)) {
        forget("Your session has ended, as it does when Coffer restarts.");
      }
      return response;
    },
  });
}

function resume(reason?: string): void {
  session.value = localStorage.getItem(KEY) ? { state: "in" } : { state: "out", reason };
  if (session.value.state === "out") cache.clear();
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
  session.value = { state: "entering" };
  cache.clear();
  createAdminClient({ url })
    .signIn(ticket)
    .then((signedIn) => localStorage.setItem(KEY, signedIn.session))
    .then(
      () => resume(),
      (error) => resume(messageOf(error)),
    );
  return true;
}
