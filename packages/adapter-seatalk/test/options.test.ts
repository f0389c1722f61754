import { expect, test } from "vitest";
import { seatalk, seatalkPlugin } from "../src/index.ts";
import { setUp, TOKEN } from "./support.ts";

test("the config takes a numeric id, stray spaces and a trailing slash", async () => {
  const { platform, signal } = await setUp({ appId: "12345" });
  const { app_secret, api_root } = platform.channelConfig;
  const options = seatalkPlugin.options.parse({
    app_id: 12345,
    app_secret: ` ${app_secret}\r\n`,
    api_root: ` ${api_root}/ `,
  });
  const adapter = seatalkPlugin.create(options);
  expect(await adapter.setup.check(signal)).toMatchObject([{ level: "ok" }]);
  await adapter.setup.check(signal);
  expect(platform.calls(TOKEN)).toHaveLength(1);
  expect(platform.connected()).toBe(false);
});

test.each([
  [{ app_secret: "App Secret: hunter2" }, "app_secret"],
  [{ signing_secret: " " }, "signing_secret"],
  [{ api_root: "openapi.seatalk.io" }, "api_root"],
  [{ socket_url: "https://example.com" }, "socket_url"],
  [{ app_id: 2 ** 60 }, "app_id"],
])("%j is refused by name", (mistake, key) => {
  const { error } = seatalkPlugin.options.safeParse({ app_id: "a", app_secret: "b", ...mistake });
  expect(error.issues.map((issue) => issue.path)).toEqual([[key]]);
  expect(error.message).not.toContain("hunter2");
});

test("a missing secret fails when the adapter is made", () => {
  expect(() => seatalk({ appId: "a" })).toThrow(/appSecret must be the App Secret/);
});

test("only a signing secret opens a webhook, and nothing edits", () => {
  expect(seatalk({ appId: "a", appSecret: "b" }).webhook).toBeUndefined();
  const adapter = seatalk({ appId: "a", appSecret: "b", signingSecret: "c" });
  expect(adapter.webhook).toBeDefined();
  expect(adapter.editing).toBeUndefined();
});

test.each([
  [{ appSecret: "wrong" }, /App Secret/],
  [{ appId: "wrong" }, /App ID/],
])("the set-up check names what is wrong with %j", async (overrides, message) => {
  const { adapter, signal } = await setUp({}, overrides);
  expect(await adapter.setup.check(signal)).toEqual([
    { level: "error", message: expect.stringMatching(message) },
  ]);
});
