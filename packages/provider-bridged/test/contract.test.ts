import { describeProvider } from "@coffer/testkit";
import { scriptedClaudeCode, scriptedCodex } from "@coffer/testkit/agents";
import { claudeCode, codex } from "../src/index.ts";

const environment = { PATH: process.env.PATH };

describeProvider(
  "Claude Code",
  ({ model, directory }) => claudeCode({ environment, ...scriptedClaudeCode(model.url, directory) }),
  undefined,
  {
    sessions: true,
    steer: true,
    context: true,
    skill: { path: ".claude/skills/brew/SKILL.md", name: "brew" },
    effort: (body) => Object(body).output_config?.effort,
    plan: (content, { body }) => [
      {
        tool: {
          name: "Write",
          input: { file_path: /\S+\/plans\/[\w-]+\.md/.exec(JSON.stringify(body))?.[0], content },
        },
      },
      { tool: { name: "ExitPlanMode", input: {} } },
    ],
  },
);

describeProvider(
  "Codex",
  ({ model, directory }) => codex({ environment, ...scriptedCodex(model.url, directory) }),
  undefined,
  {
    sessions: true,
    steer: true,
    context: true,
    skill: { path: ".agents/skills/brew/SKILL.md", name: "brew" },
    effort: (body) => Object(body).reasoning?.effort,
    plan: (plan) => [`<proposed_plan>\n${plan}\n</proposed_plan>`],
  },
);
