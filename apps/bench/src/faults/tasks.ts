import type { ModelAnswer, ModelRequest } from "@coffer/testkit/model";

/** What a prompt asks of its agent. A prompt is a tag such as `m17`, a task, and then any text. */
export type Task = "answer" | "ponder" | "ramble" | "fail" | "garble" | "weigh";

/** Text that Postgres would refuse: a NUL and a lone surrogate. */
export const UNSTORABLE = "nul \0 half \ud83d end";

/** A command that outlives its shell, its turn and, unless something ends it, the gateway. */
export const STRAGGLER = "sleep 3600";

export function tagIn(text: string): string | undefined {
  return /\bm\d+\b/.exec(text)?.[0];
}

export function readPrompt(prompt: string): { tag: string; task: Task } {
  const [tag = "", task] = prompt.split(" ");
  return { tag, task: task as Task };
}

/** Every paragraph says whose it is and where it belongs, so that any cut or swap shows. */
export function replyTo(tag: string, paragraphs = 1, padding = ""): string {
  const paragraph = (index: number): string => `${tag} part ${index + 1} of ${paragraphs} ${padding}`.trim();
  return Array.from({ length: paragraphs }, (_, index) => paragraph(index)).join("\n\n");
}

/** Whether a text has all the parts of one `replyTo`, in order. */
export function isWholeReply(text: string): boolean {
  const parts = [...text.matchAll(/ part (\d+) of (\d+)/g)];
  const isInPlace = ([, part, whole]: string[], index: number): boolean =>
    Number(part) === index + 1 && Number(whole) === parts.length;
  return parts.length > 0 && parts.every(isInPlace);
}

/** Plays the model behind Claude Code. Each prompt that reaches it afresh is one run. */
export function modelScript(onRun: (tag: string) => void): (request: ModelRequest) => ModelAnswer {
  return ({ prompt, toolResults }) => {
    const { tag, task } = readPrompt(prompt);
    if (toolResults.length > 0) return replyTo(tag);
    onRun(tag);
    return task === "ponder" ? { shell: `nohup ${STRAGGLER} >/dev/null 2>&1 & sleep 1` } : replyTo(tag);
  };
}
