import { expect, onTestFinished, test } from "vitest";
import { openStage, PLATFORMS } from "./stage.ts";

test("words that are steered just before kill -9 run once after the restart", async () => {
  const stage = await openStage(PLATFORMS["Telegram by polling"]);
  onTestFinished(() => stage.close());
  await stage.start();
  const owner = await stage.owner();
  await owner.ask("/agent claude_code");
  owner.say("hang");
  await expect.poll(() => stage.model.hanging).toBe(1);
  // The model is still answering, so the agent cannot have passed the words to it.
  await owner.ask("/steer use pnpm");
  await stage.gateway.kill();

  await stage.start();
  await owner.next(/^⏹ interrupted .*“hang”/);
  await owner.next(/^✅ done/);
  expect(owner.messages().filter(({ text }) => /^Echo:[\s\S]*use pnpm/.test(text))).toHaveLength(1);
  expect(await stage.audit("type=CHANNEL_TURN_STARTED")).toHaveLength(2);
});
