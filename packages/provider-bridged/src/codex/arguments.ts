import type { BridgeConfig } from "../bridge-options.ts";

const PERMISSIONS = `Use "permissions" or "sandbox" in Coffer's config.`;

/** Flags and `-c` keys that each thread's own settings would silently override, with what to use instead. */
const OVERRIDDEN: readonly (readonly [pattern: RegExp, remedy: string])[] = [
  [
    /^(-s|-a|--(sandbox|ask-for-approval|full-auto|yolo|approve-for-me|dangerously-bypass-approvals-and-sandbox))/,
    PERMISSIONS,
  ],
  [
    /^(-c=?|--config=)?\s*(sandbox_\w+|approval_policy|approvals_reviewer|default_permissions|permissions)\s*[.=]/,
    PERMISSIONS,
  ],
  [/^(-m|--model(=|$))/, `Use the agent's "model".`],
  [/^(-C|--cd|--add-dir)/, `Use "repositories" or "sandbox" in Coffer's config.`],
];

/** What is wrong with the operator's arguments, if anything. */
export function argumentsProblem({ args = [] }: Pick<BridgeConfig, "args">): string | undefined {
  for (const argument of args) {
    const [, remedy] = OVERRIDDEN.find(([pattern]) => pattern.test(argument)) ?? [];
    if (remedy)
      return `Codex would ignore "${argument}" in args, since Coffer sets that for each conversation. ${remedy}`;
  }
  return undefined;
}
