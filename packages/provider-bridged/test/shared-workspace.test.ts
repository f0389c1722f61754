import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { CLAUDE_CODE, CODEX, waitsFor } from "./support/bench.ts";
import { operator } from "./support/operator.ts";

describe("Claude Code and Codex in one workspace", () => {
  it("leave each other's placeholders alone, so that their commands can start at the same time", async () => {
    const { HOME, home, workspace, model, write, converse } = await operator(CLAUDE_CODE);
    const launch = CODEX.scripted(model.url, dirname(HOME));
    const provider = CODEX.bridge({ environment: { PATH: process.env.PATH, HOME }, home, ...launch });
    onTestFinished(() => provider.close?.());
    const [claude, codex] = [converse(), converse(provider)];

    const running = claude.send(`run: touch begun; ${waitsFor("go")}`);
    await expect.poll(() => existsSync(join(workspace, "begun")), { timeout: 60_000 }).toBe(true);
    expect(existsSync(join(workspace, ".mcp.json"))).toBe(true);
    await codex.send("hello");
    write(join(workspace, "go"), "");
    await running;
    const { reply } = await codex.send("run: ls -A . app/");
    expect(reply).toContain("README.md");
    expect(reply).not.toMatch(/\.mcp\.json|\.vscode/);

    expect(existsSync(join(workspace, ".git"))).toBe(true);

    const runSeveral = async (chat: typeof claude) => {
      for (let round = 0; round < 4; round++)
        expect((await chat.send("run: echo ran")).reply).toMatch(/\sran\s*$/);
    };
    await Promise.all([claude, codex].map(runSeveral));
  });
});
