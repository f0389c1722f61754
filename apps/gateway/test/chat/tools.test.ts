import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scriptedClaudeCode, scriptedCodex, scriptedQwenCode } from "@coffer/testkit/agents";
import { testGateway } from "@coffer/testkit/gateway";
import { defaultScript, startScriptedModel } from "@coffer/testkit/model";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { chatOf, SUMMARY } from "./stage.ts";

const EVERYTHING = join(
  import.meta.dirname,
  "../../../../packages/provider-builtin/node_modules/@modelcontextprotocol/server-everything/dist/index.js",
);
const TOKEN = "made-up-wiki-token-5678";

const gateway = testGateway({ cli: join(import.meta.dirname, "../../dist/cli.js") });
const pidFile = join(gateway.directory, "server.pid");
const platform = await startTelegramSimulator();
const model = await startScriptedModel((request) => {
  if (!request.prompt.includes("Remind me") || request.toolResults.length > 0) return defaultScript(request);
  const name = request.tools.includes("create_schedule") ? "create_schedule" : "mcp__coffer__create_schedule";
  return { tool: { name, input: { when: "every monday 9:00", prompt: "Water the plants." } } };
});
gateway.configure({
  channels: { home: { ...platform.channelConfig, pacing: false } },
  agents: {
    claude_code: { type: "claude_code", ...scriptedClaudeCode(model.url, gateway.directory) },
    codex: { type: "codex", ...scriptedCodex(model.url, gateway.directory) },
    qwen: { type: "acp", ...scriptedQwenCode(model.url, gateway.directory) },
    builtin: {
      type: "builtin",
      instructions: "You answer for the platform team.",
      mcp_servers: {
        // What it leaves in the background does not end with its input.
        wiki: {
          command: "/bin/sh",
          args: [
            "-c",
            '/bin/sleep 600 & echo $! >"$0"; exec "$1" "$2"',
            pidFile,
            process.execPath,
            EVERYTHING,
          ],
          env: { WIKI_TOKEN: TOKEN },
        },
      },
    },
  },
  models: { fast: { api: "openai-compatible", base_url: `${model.url}/v1`, model: "small" } },
});
const { code } = await gateway.json("pair", "home");
const owner = chatOf(platform, { id: "4242" });

beforeAll(async () => {
  await gateway.start();
  owner.say(`/pair ${code}`);
  await vi.waitUntil(() => owner.messages().length > 0, { timeout: 30_000 });
});

afterAll(async () => {
  await gateway.close();
  await Promise.all([platform.close(), model.close()]);
});

test.each(["claude_code", "codex", "qwen", "builtin"])(
  "%s makes a schedule with one approval",
  async (agent) => {
    await owner.ask(`/agent ${agent}`);
    const from = owner.messages().length;
    const request = await owner.expecting(/Water the plants/, "Remind me every Monday at nine");
    expect(await gateway.json("schedules")).toEqual([]);
    platform.tap(owner.person, request, "Allow");
    expect((await owner.next(SUMMARY, from)).text).toMatch(/^✅ done · 1 tool/);
    expect(await gateway.json("schedules")).toMatchObject([
      { agent_key: agent, prompt: "Water the plants." },
    ]);
    await owner.ask("/unschedule 1");
  },
);

test("the built-in agent's MCP server keeps its secret, and ends with a gateway that is killed", async () => {
  await owner.ask("/agent builtin");
  expect(await owner.turn(`tool: mcp__wiki__echo {"message":"hi"}`)).toContain("Output: Echo: hi");
  expect(model.requests.at(-1).system).toMatch(/^You answer for the platform team\./);
  expect((await owner.turn(`say: it is ${TOKEN}`)).join()).toContain("it is [redacted]");

  const pid = Number(readFileSync(pidFile, "utf8"));
  const isRunning = () => {
    try {
      return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
    } catch {
      return false;
    }
  };
  expect(isRunning()).toBe(true);
  await gateway.kill();
  await expect.poll(isRunning).toBe(false);
});
