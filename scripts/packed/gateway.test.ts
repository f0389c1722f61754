import { scriptedClaudeCode } from "@coffer/testkit/agents";
import { startScriptedModel } from "@coffer/testkit/model";
import { expect, it, onTestFinished } from "vitest";
import { startService } from "../agent-http/test/service.js";
import { exchange, installedGateway, owner, startTelegram, stranger, texts } from "./support.js";

it("runs the main job and a global plugin, and serves the console", async () => {
  const [telegram, model, service] = await Promise.all([
    startTelegram(),
    startScriptedModel(),
    startService(),
  ]);
  onTestFinished(async () => {
    service.close();
    await model.close();
  });
  const gateway = installedGateway();
  const claude = scriptedClaudeCode(model.url, gateway.directory, { from: process.env.COFFER_CHECKOUT });
  gateway.configure({
    plugins: ["coffer-agent-http"],
    channels: { home: { ...telegram.channelConfig, pacing: false, default_agent: "claude_code" } },
    agents: {
      claude_code: { type: "claude_code", ...claude },
      service: { type: "http", ...service.options },
    },
  });
  await gateway.start();

  await exchange(telegram, (await gateway.json<{ code: string }>("pair", "home")).code, /^Paired/);
  telegram.say(stranger, "let me in");
  const answers = await exchange(telegram, "run: echo packed", /^✅ done · 1 tool · .* tokens$/);
  expect(answers).toContain("Output: packed");
  expect(texts(telegram, stranger)).toEqual([]);

  await exchange(telegram, "/agent service", /^Switched/);
  expect((await exchange(telegram, "from a plugin", /^✅ done/))[0]).toBe("from a plugin");

  const page = await (await fetch(gateway.adminUrl)).text();
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)?.[1] ?? "", gateway.adminUrl));
  expect([script.status, script.headers.get("content-type")]).toEqual([200, expect.stringMatching(/script/)]);

  expect(await gateway.stop()).toMatchObject({ code: 0, stderr: "" });
  expect(await gateway.json("audit", "--type", "CHANNEL_TURN_STARTED")).toMatchObject([
    { resource: "channel:home", details: { sender_id: owner.id, agent_key: "claude_code" } },
    { resource: "channel:home", details: { sender_id: owner.id, agent_key: "service" } },
  ]);
});
