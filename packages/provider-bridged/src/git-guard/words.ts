import type { Translated } from "@coffer/agent-registry";

interface GuardWords {
  readonly remarkDisabled: string;
  readonly remarkUnchecked: string;
  readonly remarkHooks: string;
  readonly refused: string;
  disabled(what: string, ending: string): string;
  unchecked(where: string): string;
}

/** What the guard tells the owner. A remark heads a list in a request for approval. */
export const WORDS: Translated<GuardWords> = {
  en: {
    remarkDisabled: "Coffer has disabled what the agent added",
    remarkUnchecked: "Coffer could not check for git hooks or settings in",
    remarkHooks: "git may run these hooks, and through them files that the agent edited",
    refused: "A request that you allowed did not run, since such settings appeared while it was open.",
    disabled: (what, ending) =>
      `Coffer disabled settings that appeared while the agent worked, since they could run a program outside the sandbox: ${what}. Each file is kept with the ending ${ending}. If the change was yours, put it back while no agent is working.`,
    unchecked: (where) =>
      `Coffer could not check ${where} for git hooks or settings. Look there before you run git.`,
  },
  zh: {
    remarkDisabled: "Coffer 已停用智能体添加的以下内容",
    remarkUnchecked: "Coffer 无法检查以下位置的 git 钩子或设置",
    remarkHooks: "git 可能会运行以下钩子，并通过它们运行智能体改过的文件",
    refused: "你允许的一个请求没有运行，因为在等待答复期间出现了这类设置。",
    disabled: (what, ending) =>
      `智能体工作期间出现了一些可能在沙箱外运行程序的设置，Coffer 已将其停用：${what}。每个文件都以 ${ending} 为后缀保留。如果是你自己改的，请在没有智能体工作时恢复。`,
    unchecked: (where) => `Coffer 无法检查 ${where} 中的 git 钩子或设置。运行 git 之前请先查看。`,
  },
};
