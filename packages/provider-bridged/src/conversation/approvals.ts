import { createHash } from "node:crypto";
import type { ApprovalRequest } from "@coffer/agent-registry";

type Allowance = NonNullable<ApprovalRequest["allowance"]>;

const NAMES_GIT = /\b(git|gh)\b/i;

/** An allowance for whatever has this same `subject`, which may be long and is not stored. */
export function allowanceFor(kind: string, subject: string, covers: string): Allowance {
  return { key: `${kind}:${createHash("sha256").update(subject).digest("base64url")}`, covers };
}

/** An allowance for a tool as a whole. */
export function everyCall(tool: string): Allowance {
  return { key: `tool:${tool}`, covers: `every call of ${tool}, with any arguments` };
}

/**
 * A command under comment lines on how it would run, with an allowance for it to the letter: a prefix would
 * also cover whatever is chained to it. Git gets none. It runs programs that a repository's settings name,
 * and an agent can make a repository, so a harmless-looking `git status` would let it run anything, unseen.
 */
export function commandApproval(
  command: string,
  circumstances: readonly (string | false | undefined)[],
): Pick<ApprovalRequest, "detail" | "allowance"> {
  // Otherwise a command's own comment could pass for a circumstance.
  const boundary = /^[\s\p{C}]*#/u.test(command) && "the rest is the command, its comments included";
  const comments = [...circumstances, boundary].flatMap((text) =>
    text ? `# ${text.replaceAll("\n", "\\n")}` : [],
  );
  const detail = [...comments, command].join("\n");
  if (NAMES_GIT.test(command.replace(/['"\\]/g, ""))) return { detail };
  const covers = "this exact command, even if the scripts or files that it runs have changed";
  return { detail, allowance: allowanceFor("command", detail, covers) };
}

/** Marks every line of `text` as added or removed. */
export function diffLines(sign: "+" | "-", text: string): string {
  return text.replace(/\n$/, "").replace(/^/gm, sign);
}

/** A tool's arguments, whole. */
export function argumentsDetail(input: unknown): string {
  return JSON.stringify(input ?? {}, null, 2);
}
