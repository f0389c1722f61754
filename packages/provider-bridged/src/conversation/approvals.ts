import { createHash } from "node:crypto";
import type { ApprovalRequest } from "@coffer/agent-registry";

type Allowance = NonNullable<ApprovalRequest["allowance"]>;

/** An allowance for one command, to the letter. A prefix would also cover whatever is chained to it. */
export function sameCommand(detail: string): Allowance {
  return {
    key: `command:${createHash("sha256").update(detail).digest("base64url")}`,
    covers: "this exact command, even if the scripts or files that it runs have changed",
  };
}

/** An allowance for a tool as a whole. */
export function everyCall(tool: string): Allowance {
  return { key: `tool:${tool}`, covers: `every call of ${tool}, with any arguments` };
}

/** A command, under comment lines on how it would run. They come first so that no command can forge them. */
export function commandDetail(
  command: string,
  circumstances: readonly (string | false | undefined)[],
): string {
  const comments = circumstances.flatMap((text) => (text ? `# ${text.replaceAll("\n", "\\n")}` : []));
  return [...comments, command].join("\n");
}

/** Marks every line of `text` as added or removed. */
export function diffLines(sign: "+" | "-", text: string): string {
  return text.replace(/\n$/, "").replace(/^/gm, sign);
}

/** A tool's arguments, whole. */
export function argumentsDetail(input: unknown): string {
  return JSON.stringify(input ?? {}, null, 2);
}
