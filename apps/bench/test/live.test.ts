import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { scriptedClaudeCode, scriptedCodex } from "@coffer/testkit/agents";
import { startDiscordSimulator } from "@coffer/testkit/discord";
import { startFeishuSimulator } from "@coffer/testkit/feishu";
import { startScriptedModel } from "@coffer/testkit/model";
import { startSeaTalkSimulator } from "@coffer/testkit/seatalk";
import { startSlackSimulator } from "@coffer/testkit/slack";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { expect, onTestFinished, test } from "vitest";

const CLI = join(import.meta.dirname, "../src/live/cli.ts");
const maintainer = { id: "4242", name: "Maintainer" };

function obedient({ prompt, toolResults, model }) {
  if (model === "deaf") return "Pardon?";
  const [, word, shell] = /this word: (.*)|its output: (.*)/.exec(prompt) ?? [];
  return toolResults.at(-1) ?? (shell ? { shell } : (word ?? "Noted."));
}

test("the smoke test passes on every platform and agent, and fails a model that answers wrongly", {
  timeout: 180_000,
}, async () => {
  const home = mkdtempSync(join(tmpdir(), "coffer-live-test-"));
  const model = await startScriptedModel(obedient);
  const platforms = {
    telegram: await startTelegramSimulator(),
    seatalk: await startSeaTalkSimulator({ mode: "socket" }),
    slack: await startSlackSimulator({ mode: "socket" }),
    discord: await startDiscordSimulator(),
    feishu: await startFeishuSimulator(),
  };
  const named = (name) => ({ api: "openai-compatible", base_url: `${model.url}/v1`, model: name });
  const channels = Object.entries(platforms).map(([name, one]) => [
    name,
    { ...one.channelConfig, pacing: false },
  ]);
  const config = {
    channels: Object.fromEntries(channels),
    agents: {
      claude: { type: "claude_code", ...scriptedClaudeCode(model.url, home) },
      codex: { type: "codex", ...scriptedCodex(model.url, home) },
    },
    models: { sound: named("sound"), deaf: named("deaf") },
  };
  writeFileSync(join(home, "config.yaml"), JSON.stringify(config));
  for (const platform of Object.values(platforms)) {
    platform.onMessage((message) => {
      if (message.buttons.some(({ label }) => label === "Allow")) platform.tap(maintainer, message, "Allow");
    });
  }

  const child = spawn(process.execPath, [CLI, "config.yaml", "--patience=60"], { cwd: home, env: {} });
  const ended = once(child, "close");
  onTestFinished(async () => {
    child.kill("SIGINT");
    await ended;
    await Promise.all([model, ...Object.values(platforms)].map((one) => one.close()));
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  const results: string[] = [];
  child.stderr.on("data", (text) => results.push(String(text)));
  for await (const line of createInterface({ input: child.stdout })) {
    const [, channel, request] = /^>>> +(\w+): (.*)/.exec(line) ?? [];
    const text = /“(.*)”/.exec(request ?? "")?.[1];
    const files = text ? [] : [{ name: "notes.txt", content: Buffer.from("notes") }];
    if (channel === "terminal") child.stdin.write("\n");
    else if (channel) platforms[channel].say(maintainer, text ?? "", { files });
    else if (line && !line.startsWith("ok ")) results.push(line);
  }

  expect(results).toEqual(["FAILED model_deaf: it answers. The reply was: Pardon?", "25 passed, 1 failed."]);
  expect(await ended).toEqual([1, null]);
  for (const platform of Object.values(platforms)) {
    expect(platform.messages().flatMap(({ file }) => file?.name ?? [])).toEqual(["sample.md"]);
    expect(platform.violations()).toEqual([]);
  }
});
