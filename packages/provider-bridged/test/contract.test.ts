import { describeProvider } from "@coffer/testkit";
import { scriptedClaudeCode, scriptedCodex } from "@coffer/testkit/agents";
import { claudeCode, codex } from "../src/index.ts";

const environment = { PATH: process.env.PATH };

describeProvider("Claude Code", ({ model, directory }) =>
  claudeCode({ environment, ...scriptedClaudeCode(model.url, directory) }),
);

describeProvider("Codex", ({ model, directory }) =>
  codex({ environment, ...scriptedCodex(model.url, directory) }),
);
