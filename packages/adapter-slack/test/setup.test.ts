import { expect, test } from "vitest";
import { slack, slackPlugin } from "../src/index.ts";
import { setUp } from "./support.ts";

async function findings(simulation, overrides) {
  const { platform, adapter, signal } = await setUp(simulation, overrides);
  const found = await adapter.setup.check(signal);
  expect(platform.socketCount()).toBe(0);
  return found.map(({ level, message }) => `${level}: ${message}`);
}

test("the link holds a manifest with all that the bot needs", () => {
  const link = new URL(/^https:.*/m.exec(slackPlugin.guide.instructions)[0]);
  expect(link.origin + link.pathname + link.searchParams.get("new_app")).toBe("https://api.slack.com/apps1");
  expect(JSON.parse(link.searchParams.get("manifest_json"))).toMatchObject({
    features: {
      app_home: { messages_tab_enabled: true, messages_tab_read_only_enabled: false },
      slash_commands: [{ command: "/coffer" }],
    },
    oauth_config: { scopes: { bot: expect.arrayContaining(["chat:write", "commands", "groups:history"]) } },
    settings: {
      socket_mode_enabled: true,
      interactivity: { is_enabled: true },
      event_subscriptions: {
        bot_events: ["message.im", "message.mpim", "message.channels", "message.groups"],
      },
    },
  });
});

test("the check names each missing scope, and which token is wrong", async () => {
  expect(await findings()).toEqual([expect.stringMatching(/^ok: .*@coffer in Simulated Works/)]);
  expect((await findings({ missingScopes: ["files:write", "im:history", "commands"] })).slice(1)).toEqual([
    expect.stringMatching(/^error: .*lacks files:write, im:history\. .*reinstall/),
    expect.stringMatching(/^warning: .*lacks commands\./),
  ]);
  expect(await findings({ missingScopes: ["connections:write"] })).toEqual([
    expect.stringMatching(/^error: .*connections:write/),
  ]);
  expect(await findings({}, { botToken: "xoxb-wrong" })).toEqual([
    expect.stringMatching(/^error: .*the bot token/),
  ]);
  expect(await findings({}, { appToken: "xapp-wrong" })).toEqual([
    expect.stringMatching(/^error: .*the app-level token/),
  ]);
});

test.each([
  [{ botToken: "xapp-hush", appToken: "xoxb-hush" }, /botToken must be .*xoxb-; appToken must be .*xapp-/],
  [{ botToken: "xoxp-hush", appToken: "xapp-hush" }, /botToken must be the Bot User OAuth Token/],
  [{ botToken: "xoxb-hush" }, /Give one of the two/],
  [{ botToken: "xoxb-hush", appToken: "xapp-hush", signingSecret: "hush" }, /Give one of the two/],
  [{ botToken: "xoxb-hush", signingSecret: "hush", apiRoot: "slack.com" }, /apiRoot must be an http/],
])("the options %j are refused without showing them", (options, message) => {
  expect(() => slack(options)).toThrow(message);
  expect(() => slack(options)).not.toThrow(/hush/);
});

test("stray spaces round a token and a slash after the root do no harm", async () => {
  const { platform, signal } = await setUp();
  const { botToken, appToken, apiRoot } = platform.adapterOptions;
  const adapter = slack({ botToken: ` ${botToken}\r\n`, appToken: `${appToken} `, apiRoot: `${apiRoot}/` });
  expect(await adapter.setup.check(signal)).toMatchObject([{ level: "ok" }]);
});

test("the simulator takes a token as a parameter, as Slack does", async () => {
  const { apiRoot, botToken: token } = (await setUp()).platform.adapterOptions;
  const answer = await fetch(`${apiRoot}/auth.test`, {
    method: "POST",
    body: new URLSearchParams({ token }),
  });
  expect(await answer.json()).toMatchObject({ ok: true });
});
