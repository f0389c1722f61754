import { createHash } from "node:crypto";
import type { ModelAnswer, ModelRequest } from "@coffer/testkit/model";

/** What a prompt asks of its agent. A prompt is a tag such as `m17`, a task, and then any text. */
export type Task = "answer" | "ponder" | "dwell" | "ramble" | "fail" | "garble" | "report" | "ask" | "weigh";

/** Text that Postgres would refuse: a NUL and a lone surrogate. */
export const UNSTORABLE = "nul \0 half \ud83d end";

/** A command that outlives its shell, its turn and, unless something ends it, the gateway. */
export const STRAGGLER = "sleep 3600";

/** All that a full disk lets into a file. */
export const HALF_WRITTEN = "half written";

export const DEFAULT_MODEL = "default";

export function tagIn(text: string): string | undefined {
  return /\bm\d+\b/.exec(text)?.[0];
}

/** An earlier transcript can come before a prompt's own words, and a trigger's payload is quoted. */
export function readPrompt(prompt: string): { tag: string; task: Task; words: string } {
  const last = [...prompt.matchAll(/^(?:> )?(m\d+) (\w+)/gm)].at(-1);
  const [, tag = "", task] = last ?? [];
  return { tag, task: task as Task, words: wordsOf(prompt.slice(last?.index)) };
}

/** A text without what a platform or the database may change: spacing, and characters that cannot be stored. */
export function wordsOf(text: string): string {
  return text.match(/[\w/]+/g)?.join(" ") ?? "";
}

/**
 * The paragraphs that answer a prompt. Each says whose it is, where it belongs, which model wrote it and what
 * that model was given, so that any cut, swap or change on the way in or out shows.
 */
export function replyTo(prompt: string, model: string = DEFAULT_MODEL, attached = ""): string[] {
  const { tag, task, words } = readPrompt(prompt);
  const given = createHash("sha256").update(words).update(attached).digest("hex").slice(0, 8);
  const length = { ramble: 30, dwell: 2 }[task as string] ?? 1;
  const padding = { ramble: "and so on ".repeat(30), garble: UNSTORABLE }[task as string] ?? "";
  return Array.from({ length }, (_, index) =>
    `${tag} part ${index + 1} of ${length} by ${model} given ${given} ${padding}`.trim(),
  );
}

/** What a `report` turn writes to its chat's one file, over the last turn's. */
export function reportOf(tag: string): string {
  return `${tag} figures\n`.repeat(200);
}

/** Plays the model behind Claude Code. Each prompt that reaches it afresh is one run. */
export function modelScript(onRun: (tag: string) => void): (request: ModelRequest) => ModelAnswer {
  return ({ prompt, toolResults }) => {
    const { tag, task } = readPrompt(prompt);
    const reply = replyTo(prompt).join("\n\n");
    if (toolResults.length > 0) return reply;
    onRun(tag);
    return task === "ponder" ? { shell: `nohup ${STRAGGLER} >/dev/null 2>&1 & sleep 1` } : reply;
  };
}
