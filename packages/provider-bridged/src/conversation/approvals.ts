import { createHash } from "node:crypto";
import type { Translated } from "@coffer/agent-registry";
import type { Approval } from "./asker.ts";
import { inLanguage, type Words } from "./words.ts";

type Allowance = NonNullable<Approval["allowance"]>;

const BOUNDARY: Translated = {
  en: "the rest is the command, its comments included",
  zh: "以下全部是命令本身，包括其中的注释",
};

const NAMES_GIT = /\b(git|gh)\b/i;

/** An allowance for whatever has this same `subject`, which may be long and is not stored. */
export function allowanceFor(kind: string, subject: string, covers: Translated): Allowance {
  return { key: `${kind}:${createHash("sha256").update(subject).digest("base64url")}`, covers };
}

/** An allowance for a tool as a whole. */
export function everyCall(tool: string): Allowance {
  return {
    key: `tool:${tool}`,
    covers: { en: `every call of ${tool}, with any arguments`, zh: `对 ${tool} 的所有调用，参数不限` },
  };
}

/** The circumstance of a command that runs elsewhere than in the workspace. */
export function inDirectory(path: string): Translated {
  return { en: `in ${path}`, zh: `在 ${path} 中运行` };
}

/**
 * A command under comment lines on how it would run, with an allowance for it to the letter: a prefix would
 * also cover whatever is chained to it. Git gets none. It runs programs that a repository's settings name,
 * and an agent can make a repository, so a harmless-looking `git status` would let it run anything, unseen.
 */
export function commandApproval(
  command: string,
  circumstances: readonly (Words | false | undefined)[],
): Pick<Approval, "detail" | "allowance"> {
  // Otherwise a command's own comment could pass for a circumstance.
  const boundary = /^[\s\p{C}]*#/u.test(command) && BOUNDARY;
  const detailIn = (language: keyof Translated) => {
    const comments = [...circumstances, boundary].flatMap((words) =>
      words ? `# ${inLanguage(words, language).replaceAll("\n", "\\n")}` : [],
    );
    return [...comments, command].join("\n");
  };
  const detail = { en: detailIn("en"), zh: detailIn("zh") };
  if (NAMES_GIT.test(command.replace(/['"\\]/g, ""))) return { detail };
  const covers = {
    en: "this exact command, even if the scripts or files that it runs have changed",
    zh: "与此完全相同的命令，即使它运行的脚本或文件已经改变",
  };
  return { detail, allowance: allowanceFor("command", detail.en, covers) };
}

/** Marks every line of `text` as added or removed. */
export function diffLines(sign: "+" | "-", text: string): string {
  return text.replace(/\n$/, "").replace(/^/gm, sign);
}

/** A tool's arguments, whole. */
export function argumentsDetail(input: unknown): string {
  return JSON.stringify(input ?? {}, null, 2);
}
