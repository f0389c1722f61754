import { execSync } from "node:child_process";
import { testGateway } from "@coffer/testkit/gateway";
import { startScriptedModel } from "@coffer/testkit/model";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { owner, startProsody, stranger } from "./prosody.js";

// Both the gateway and this plugin are installed globally, each with its own copy of the core.
const cli = `${execSync("npm prefix --global", { encoding: "utf8" }).trim()}/bin/coffer`;
const prosody = await startProsody();
const model = await startScriptedModel();
afterAll(() => Promise.all([prosody.close(), model.close()]));

function gatewayWith(channel: object) {
  const entry = (name: string) => ({ api: "openai-compatible", base_url: `${model.url}/v1`, model: name });
  const gateway = testGateway({
    cli,
    node: process.env.COFFER_TEST_NODE,
    config: {
      plugins: ["coffer-adapter-xmpp"],
      channels: { jabber: { type: "xmpp", ...prosody.bot, ...channel } },
      agents: { first: { type: "builtin", model: "small" }, second: { type: "builtin", model: "small" } },
      models: { small: entry("small-1"), large: entry("large-1") },
    },
  });
  onTestFinished(() => gateway.close());
  return gateway;
}

it("gets pairing, the gate, /agent, /model, summaries and audit from the gateway", async () => {
  const gateway = gatewayWith({});
  await gateway.start();
  let people = await prosody.people();
  onTestFinished(() => people.close());

  async function exchange(text: string, answers = 1) {
    const before = people.messages(owner.id).length;
    await people.say(owner, text);
    await expect.poll(() => people.messages(owner.id).length).toBe(before + answers);
    return people
      .messages(owner.id)
      .slice(before)
      .map((message) => message.text);
  }
  const audit = (type: string) => gateway.json<object[]>("audit", "--type", type);

  const { code } = await gateway.json<{ code: string }>("pair", "jabber");
  expect(await exchange(code)).toEqual([expect.stringContaining("Paired")]);

  await people.say(stranger, "let me in");
  await expect.poll(() => audit("CHANNEL_ACCESS_DENIED")).toHaveLength(1);
  expect(await exchange("/agent second")).toEqual([expect.stringContaining("Switched to second")]);
  expect(people.messages(stranger.id)).toEqual([]);

  // The same account on another device is the same owner.
  await people.close();
  people = await prosody.people();
  expect(await exchange("/model large")).toEqual([expect.stringContaining("Model set to large")]);
  expect(await exchange("model", 2)).toEqual(["I am large-1.", expect.stringMatching(/^✅ done · 0 tools/)]);

  expect(await audit("CHANNEL_TURN_STARTED")).toMatchObject([
    { resource: "channel:jabber", details: { sender_id: owner.id, agent_key: "second", model: "large" } },
  ]);

  const long = "日本語".repeat(3000);
  expect((await exchange(`say: ${long}`, 2))[0]).toBe(long);
  model.script = () => "a \u001b[1m terminal escape";
  expect((await exchange("colour", 2))[0]).toContain("terminal escape");
  expect((await gateway.stop()).code).toBe(0);
});

it("is reported as failed when the password is wrong, without showing it", async () => {
  const gateway = gatewayWith({ password: "wrong-password-2" });
  await gateway.start();
  expect((await gateway.json<{ channels: object[] }>("status")).channels).toContainEqual(
    expect.objectContaining({ state: "failed", problem: expect.stringContaining("Login refused") }),
  );
  expect(gateway.output()).not.toContain("wrong-password-2");
});
