import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { findCommand } from "@coffer/provider-bridged";
import { scriptedClaudeCode, scriptedCodex, scriptedQwenCode } from "@coffer/testkit/agents";
import { testGateway } from "@coffer/testkit/gateway";
import { startScriptedModel } from "@coffer/testkit/model";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { expect, onTestFinished, test, vi } from "vitest";
import { chatOf, SUMMARY } from "./stage.ts";
import { engineer, git, KEY, SKILL, setUpProject, startRegistry } from "./task.ts";

test.each([
  { name: "Claude Code", type: "claude_code", scripted: scriptedClaudeCode },
  { name: "Codex", type: "codex", scripted: scriptedCodex },
  { name: "Qwen Code", type: "acp", scripted: scriptedQwenCode },
])(
  "$name does a whole task in the operator's checkout with two approvals",
  async ({ type, scripted }) => {
    // Sandboxes treat /tmp specially, so a home there would prove little.
    vi.stubEnv("TMPDIR", "/var/tmp");
    const gateway = testGateway({ cli: join(import.meta.dirname, "../../dist/cli.js") });
    vi.unstubAllEnvs();
    const [platform, model, registry] = await Promise.all([
      startTelegramSimulator(),
      startScriptedModel(engineer(join(gateway.home, "workspace", "app"))),
      startRegistry(join(gateway.directory, "registry")),
    ]);
    onTestFinished(async () => {
      await gateway.close();
      await Promise.all([platform.close(), model.close(), registry.close()]);
    });
    const launch = scripted(model.url, gateway.directory);
    const home = launch.env.HOME;
    const [checkout, remote] = [join(home, "code", "app"), join(gateway.directory, "remote.git")];
    setUpProject({ home, checkout, remote, registry: registry.url });
    symlinkSync(findCommand("npm", process.env), join(gateway.directory, "bin", "npm"));
    gateway.configure({
      channels: { home: { ...platform.channelConfig, pacing: false } },
      agents: { engineer: { type, ...launch } },
      repositories: [checkout],
    });
    const { code } = await gateway.json("pair", "home");
    await gateway.start();
    const owner = chatOf(platform, { id: "4242" });
    await owner.ask(`/pair ${code}`);

    owner.say("Make the app greet its visitors, and push that.");
    const requests = [];
    for (let from = 0; ; ) {
      const isNews = ({ text, buttons }) => buttons.length > 0 || SUMMARY.test(text);
      const message = await vi.waitUntil(() => owner.messages().slice(from).find(isNews), {
        timeout: 60_000,
      });
      if (SUMMARY.test(message.text)) break;
      from = owner.messages().findIndex(({ id }) => id === message.id) + 1;
      requests.push(message.text);
      const labels = message.buttons.map(({ label }) => label);
      platform.tap(owner.person, message, labels.find((label) => /conversation/.test(label)) ?? "Allow");
    }

    expect(
      owner
        .messages()
        .slice(-2)
        .map(({ text }) => text),
    ).toEqual(["Pushed.", expect.stringMatching(/^✅ done/)]);
    expect(requests).toEqual([
      expect.stringContaining("127.0.0.1"),
      expect.stringMatching(/^(?=.*git push)(?=.*rights)/s),
    ]);
    expect(git(remote, "log", "-1", "--format=%an: %s", "--name-only", "main")).toBe(
      "Owner: feat: Greet visitors\n\npackage-lock.json\npackage.json\npage.js",
    );
    expect(git(checkout, "status", "--short", "--branch")).toBe("## main...origin/main");
    expect(await owner.ask("/diff")).toBe("There are no uncommitted changes.");
    expect(JSON.stringify(model.requests[0].body)).toContain(SKILL);
    expect(JSON.stringify(model.requests)).not.toContain(KEY);
  },
  120_000,
);
