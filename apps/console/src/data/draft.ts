import type { ChatMessage } from "@coffer/admin-api/client";
import { signal } from "@preact/signals";
import { counted, fileSize } from "../format.ts";

const KEY = "coffer.draft";
// The first two are the API's limits. The third is what a chat holds in memory when it has no directory.
const MAX_FILES = 10;
const MAX_FILE_MIB = 20;
const MAX_TOTAL_MIB = 100;
const MIB = 2 ** 20;

export interface Draft {
  readonly text: string;
  readonly files: readonly File[];
  readonly replyTo?: ChatMessage;
  /** Why the files that were last offered were not attached. */
  readonly refusal?: string;
}

/** What is being written. Its text outlasts a reload. */
export const draft = signal<Draft>({ text: localStorage.getItem(KEY) ?? "", files: [] });

export function editDraft(change: Partial<Draft>): void {
  draft.value = { ...draft.value, ...change };
  if (draft.value.text) localStorage.setItem(KEY, draft.value.text);
  else localStorage.removeItem(KEY);
}

export function clearDraft(): void {
  editDraft({ text: "", files: [], replyTo: undefined, refusal: undefined });
}

/** Attaches the files that fit, and says why the others do not. */
export function attach(offered: Iterable<File> | null | undefined): void {
  const files = [...draft.value.files];
  const refusals: string[] = [];
  for (const file of offered ?? []) {
    const reason = whyNot(file, files);
    if (reason) refusals.push(`${file.name} was not attached: ${reason}.`);
    else files.push(file);
  }
  const more = refusals.length > 3 ? ` Nor were ${counted(refusals.length - 3, "other file")}.` : "";
  editDraft({ files, refusal: refusals.slice(0, 3).join(" ") + more });
}

function whyNot(file: File, attached: readonly File[]): string | undefined {
  if (file.size > MAX_FILE_MIB * MIB)
    return `it is ${fileSize(file.size)}, and a file can be ${MAX_FILE_MIB} MiB (20.9 MB) at most`;
  if (attached.length >= MAX_FILES) return `a message takes ${MAX_FILES} files, so send it with the next one`;
  if (attached.reduce((sum, { size }) => sum + size, file.size) > MAX_TOTAL_MIB * MIB)
    return `a message takes ${MAX_TOTAL_MIB} MiB of files in all, so send it with the next one`;
  return undefined;
}
