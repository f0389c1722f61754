import type { ChatFile } from "@coffer/admin-api/client";
import { signal } from "@preact/signals";
import { messageOf } from "../format.ts";
import { type Draft, draft } from "./draft.ts";
import { refresh } from "./query.ts";
import { api, uploadWithProgress } from "./session.ts";

/** These must not wait behind an upload. Any other message keeps its place in the order. */
const URGENT = /^\s*\/(stop|approve|deny|status)(\s|$)/i;
const STOP = /^\s*\/stop(\s|$)/i;

/** A message that the gateway has not shown yet. */
export interface Outgoing extends Draft {
  /** The same for every attempt, so the gateway takes the message once however often it is sent. */
  readonly key: string;
  readonly at: string;
  readonly state: "waiting" | "sending" | "sent" | "failed";
  /** The share of its files' bytes that has gone. */
  readonly progress: number;
  readonly error?: string;
}

export const outgoing = signal<readonly Outgoing[]>([]);
let line: Promise<void> = Promise.resolve();
let stopped = new AbortController();

export function send(message: Draft): void {
  if (STOP.test(message.text)) holdBack();
  // `crypto.randomUUID` is missing on a page that is served over plain HTTP to an IP address.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const added: Outgoing = { ...message, key, at: new Date().toISOString(), state: "waiting", progress: 0 };
  outgoing.value = [...outgoing.value, added];
  enqueue(added);
}

export function enqueue(message: Outgoing): void {
  const { signal: stop } = stopped;
  update(message.key, { state: "waiting", error: undefined, progress: 0 });
  if (URGENT.test(message.text) && message.files.length === 0) void deliver(message, stop);
  else line = line.then(() => deliver(message, stop));
}

export function discard(keys: readonly (string | undefined)[]): void {
  const kept = outgoing.value.filter(({ key }) => !keys.includes(key));
  if (kept.length < outgoing.value.length) outgoing.value = kept;
}

export function discardAll(): void {
  holdBack();
  outgoing.value = [];
}

export function warnBeforeLeaving(): void {
  addEventListener("beforeunload", (event) => {
    if (outgoing.value.some(({ state }) => state !== "sent") || draft.value.files.length > 0)
      event.preventDefault();
  });
}

/** `/stop` drops the queue, so a prompt that is still on its way must not start behind it. */
function holdBack(): void {
  stopped.abort(new Error("It was held back by /stop."));
  stopped = new AbortController();
}

async function deliver({ key, text, files, replyTo }: Outgoing, stop: AbortSignal): Promise<void> {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  const uploaded: ChatFile[] = [];
  try {
    update(key, { state: "sending" });
    for (const file of files) {
      const done = uploaded.reduce((sum, { bytes }) => sum + bytes, 0);
      const onProgress = (bytes: number): void => update(key, { progress: (done + bytes) / (total || 1) });
      uploaded.push(await uploadWithProgress(file, onProgress, stop));
    }
    stop.throwIfAborted();
    const ids = uploaded.map(({ id }) => id);
    await api.say(text, ids, replyTo?.id, key);
    update(key, { state: "sent" });
  } catch (error) {
    update(key, { state: "failed", error: messageOf(stop.aborted ? stop.reason : error) });
  }
  refresh("chat");
}

function update(key: string, change: Partial<Outgoing>): void {
  outgoing.value = outgoing.value.map((message) =>
    message.key === key ? { ...message, ...change } : message,
  );
}
