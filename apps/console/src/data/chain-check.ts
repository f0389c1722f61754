import type { AuditHead, Verification } from "@coffer/admin-api/client";
import { signal } from "@preact/signals";
import { messageOf } from "../format.ts";
import { api } from "./session.ts";

const KEY = "coffer.audit-heads";
/** A check reads the whole log. Past this many records it waits to be asked for. */
const MAX_RECORDS_UNASKED = 100_000;

export interface ChainCheck {
  readonly state: "unchecked" | "checking" | "checked";
  readonly last?: Verification & { readonly at: string };
  readonly error?: string;
}

export const chainCheck = signal<ChainCheck>({ state: "unchecked" });

/** An earlier visit's result says nothing of the log as it is now. */
export async function checkOnArrival(): Promise<void> {
  if (chainCheck.peek().state === "checking") return;
  chainCheck.value = { state: "unchecked", last: chainCheck.peek().last };
  const [newest] = await api.audit({ limit: 1 }).catch(() => []);
  if ((newest?.id ?? 0) <= MAX_RECORDS_UNASKED) await checkChain();
}

/** Checks the log against the heads that this browser last saw, and those in `file`, to find deleted records. */
export async function checkChain(file?: File): Promise<void> {
  const { state, last } = chainCheck.peek();
  if (state === "checking") return;
  chainCheck.value = { state: "checking", last };
  try {
    const given = file ? headsIn(await file.text(), file.name) : [];
    const kept = headsIn(localStorage.getItem(KEY) ?? '{"heads":[]}', "This browser's storage");
    const result = await api.verifyAudit([...kept, ...given]);
    // Heads that have shown a fault are kept too, or the next check would call the log intact.
    const heads = result.ok ? result.heads : [...kept, ...given];
    localStorage.setItem(KEY, JSON.stringify({ heads }));
    chainCheck.value = { state: "checked", last: { ...result, at: new Date().toISOString() } };
  } catch (error) {
    chainCheck.value = { state: "unchecked", last, error: messageOf(error) };
  }
}

/** For a log that was replaced on purpose, as by a restore. */
export function forgetHeads(): Promise<void> {
  localStorage.removeItem(KEY);
  return checkChain();
}

function headsIn(text: string, source: string): AuditHead[] {
  try {
    const { heads } = JSON.parse(text);
    if (Array.isArray(heads)) return heads;
  } catch {
    // The message below covers text that is not JSON.
  }
  throw new Error(
    `${source} holds no heads. Make such a file with Save heads, or with: coffer audit verify --json`,
  );
}
