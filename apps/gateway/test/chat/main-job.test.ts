import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { chatOf, openStage, PLATFORMS } from "./stage.ts";

test("an owner drives the real Claude Code from Telegram, durably and audited", async () => {
  const stage = await openStage(PLATFORMS["Telegram by polling"]);
  onTestFinished(stage.close);
  const { gateway, platform } = stage;
  const owner = chatOf(platform, { id: "4242" });
  const stranger = chatOf(platform, { id: "9001" });

  const { code } = await gateway.json("pair", "home");
  await stage.start();
  expect(await owner.ask(`/start ${code}`)).toMatch(/^Paired/);
  await owner.ask("/agent claude_code");
  stranger.say("run: echo intruder");
  for (const word of ["apples", "pears"]) {
    expect(await owner.turn(`run: echo ${word}`)).toEqual([
      `Output: ${word}`,
      expect.stringMatching(/^✅ done · 1 tool · \d+\.\ds · 240 tokens$/),
    ]);
  }

  expect((await gateway.stop()).code).toBe(0);
  const backlog = owner.turn("recall");
  await stage.start();
  expect((await backlog)[0]).toBe("You said: run: echo apples; run: echo pears");

  await owner.expecting(/asks to use/, "escalate: touch started && tail -f /dev/null");
  await owner.ask("/approve");
  await expect.poll(() => readdirSync(stage.workspace)).toContain("started");
  const queued = owner.say("say: after the crash");
  await expect.poll(() => platform.acknowledged(queued)).toBe(true);
  expect(await gateway.processes()).not.toEqual([]);
  await gateway.kill();
  await expect.poll(gateway.processes).toEqual([]);
  await stage.start();
  await owner.next(/^⏹ interrupted · .*“escalate: touch.*\/retry/);
  await owner.next(/after the crash/);

  await gateway.stop();
  const started = await gateway.json("audit", "--type", "CHANNEL_TURN_STARTED");
  expect(started).toHaveLength(5);
  for (const record of started) {
    expect(record).toMatchObject({
      resource: "channel:home",
      details: { channel: "home", chat_id: "4242", sender_id: "4242", agent_key: "claude_code" },
    });
  }
  expect((await gateway.run(["audit", "verify"])).code).toBe(0);
  expect(stranger.messages()).toEqual([]);
  expect(JSON.stringify(stage.model.requests) + gateway.output()).not.toContain("intruder");
  expect(platform.violations()).toEqual([]);
});
