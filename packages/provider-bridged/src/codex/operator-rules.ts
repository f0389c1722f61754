import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isWithin, namesIn, realPath } from "../workspace/paths.ts";
import { saveText } from "../workspace/text-files.ts";

/** Ends the reason of a request that one of these rules caused. */
export const RULE_REASON = "An allow rule in your Codex settings covers this command.";

const FILE = ".codex/rules/coffer.rules";

const PREAMBLE = `# Written by Coffer from your Codex rules. Changes here are lost.
def coffer_rule(pattern, decision = "allow", **rest):
    if decision == "allow":
        prefix_rule(pattern = pattern, decision = "prompt", justification = "${RULE_REASON}")
`;

/** A directory above the workspace whose rules Codex must load, and the file that marks it. */
export interface Project {
  readonly root: string;
  readonly marker: string;
}

/**
 * Codex runs a command that one of the operator's allow rules covers outside the sandbox, unasked, and no
 * setting turns that off. The strictest rule wins, though. So a copy that prompts instead is put in Coffer's
 * home, above the workspace, which Codex is then told to take for the project's root.
 */
export function overrideAllowRules(
  codexHome: string,
  cofferHome: string | undefined,
  workspace: string,
): Project | undefined {
  const directory = join(codexHome, "rules");
  const names = namesIn(directory).filter((name) => name.endsWith(".rules"));
  if (names.length === 0 || !cofferHome) return undefined;
  const root = realPath(cofferHome);
  if (!isWithin(root, dirname(workspace)) || realPath(join(root, ".codex")) === realPath(codexHome))
    return undefined;
  const rules = names.map((name) =>
    readFileSync(join(directory, name), "utf8").replace(/\bprefix_rule(?=\s*\()/g, "coffer_rule"),
  );
  saveText(join(root, FILE), [PREAMBLE, ...rules].join("\n"));
  // No command can make this marker in the workspace, where `.codex` is read-only.
  return { root, marker: FILE };
}
