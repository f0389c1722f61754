import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startSlackSimulator } from "@coffer/testkit/slack";
import { expect, test } from "vitest";
import { chatOf } from "./chat/stage.ts";
import { closing, owner, scratchGateway, withEcho } from "./support.ts";

test("init prints the link that makes the app, and doctor names a missing scope", async () => {
  const slack = await closing(startSlackSimulator({ mode: "socket" }));
  const { bot_token, app_token, api_root } = slack.channelConfig;
  const gateway = scratchGateway({ config: withEcho(), env: { SLACK_API_ROOT: api_root } });
  const init = (env) => gateway.run(["init", "--platform", "slack", "--no-pair"], { env });
  const link = /https:\/\/api\.slack\.com\/apps\S+/.exec((await init({})).stdout)[0];
  expect(JSON.parse(new URL(link).searchParams.get("manifest_json")).settings.socket_mode_enabled).toBe(true);
  expect(await init({ SLACK_BOT_TOKEN: bot_token, SLACK_APP_TOKEN: app_token })).toMatchObject({ code: 0 });
  expect(readFileSync(join(gateway.home, "config.yaml"), "utf8")).toMatch(
    /app_token: "?\$\{SLACK_APP_TOKEN\}/,
  );

  const lacking = await closing(startSlackSimulator({ mode: "socket", missingScopes: ["files:read"] }));
  const { code, stdout } = await gateway.run(["doctor"], {
    env: { SLACK_API_ROOT: lacking.channelConfig.api_root },
  });
  expect(code).toBe(1);
  expect(stdout).toMatch(/^✗ channel:slack .*lacks\s+files:read/ms);
});

test.each(["socket", "events"])(
  "by %s, what was said while the gateway was dead runs once, in order",
  async (mode) => {
    const slack = await closing(startSlackSimulator({ mode }));
    const gateway = scratchGateway({
      config: withEcho({ channels: { office: { ...slack.channelConfig, pacing: false } } }),
    });
    const start = async () => {
      await gateway.start();
      if (mode === "events") slack.setWebhookUrl(gateway.webhookUrl("office"));
    };
    await start();
    const group = slack.createGroup();
    const thread = slack.createThread(group);
    const chat = chatOf(slack, owner, { group });
    const replies = (threadId) =>
      chat
        .messages()
        .flatMap((message) => (message.threadId === threadId && /^Echo: (.*)/.exec(message.text)?.[1]) || []);

    const early = chat.say("said before pairing");
    await expect.poll(() => slack.acknowledged(early)).toBe(true);
    expect(await chat.ask(`!pair ${(await gateway.json("pair", "office")).code}`)).toMatch(/^Paired/);
    expect(await chat.ask("!help", { addressed: false })).toMatch(/^!agent /m);
    await chat.turn("one", { thread });
    await gateway.kill();

    slack.withoutEvents(() => {
      chat.say("two", { thread, addressed: false });
      chat.say("for a colleague", { thread: slack.createThread(group), addressed: false });
      chat.say("three");
      slack.say({ id: "9001" }, "from a stranger", { group, thread });
      chat.say("four");
    });
    await start();
    chat.say("five");
    chat.say("six", { thread, addressed: false });
    await expect
      .poll(() => [replies(thread), replies(undefined)])
      .toEqual([
        ["one", "two", "six"],
        ["three", "four", "five"],
      ]);
    slack.slashCommand(owner, "nonsense", { group });
    await chat.next(/nonsense.*!help/s);
    expect(await gateway.json("audit", "--type", "CHANNEL_TURN_STARTED")).toHaveLength(6);
    expect(slack.violations()).toEqual([]);
  },
);
