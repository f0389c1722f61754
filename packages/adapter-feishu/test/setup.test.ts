import { expect, test } from "vitest";
import { feishu } from "../src/index.ts";
import { setUp } from "./support.ts";

async function findings(simulation, overrides) {
  const { adapter, platform, signal } = await setUp(simulation, overrides);
  const found = await adapter.setup.check(signal);
  expect(platform.sockets()).toBe(0);
  return found.map(({ level, message }) => `${level}: ${message}`);
}

test("a sound app gets one finding, with a link on its own domain", async () => {
  expect(await findings({}, { domain: " Lark " })).toEqual([
    expect.stringMatching(/^ok.*applink\.larksuite\.com/),
  ]);
});

test("missing scopes are named with a link that adds them, and a broader scope counts", async () => {
  const scopes = ["im:message", "im:message.group_msg"];
  expect((await findings({ scopes, botEnabled: false })).slice(1)).toEqual([
    expect.stringMatching(/^warning.*Add the Bot feature/),
    "warning: The app lacks these scopes: im:message.p2p_msg:readonly (to hear private chats), im:resource (to send files). " +
      "Add them at https://open.feishu.cn/app/cli_a1b2c3d4e5f60718/auth?q=im:message.p2p_msg:readonly,im:resource and publish a version.",
  ]);
});

test("a wrong secret is an error with the remedy", async () => {
  expect(await findings({}, { appSecret: "wrong" })).toEqual([expect.stringMatching(/^error.*Credentials/)]);
});

test("options are taken as people paste them, and an id that the library would hang on is refused", async () => {
  const { platform, signal } = await setUp();
  const { appId, appSecret, apiRoot } = platform.adapterOptions;
  const pasted = feishu({
    appId: ` ${appId}\n`,
    appSecret: `${appSecret} `,
    apiRoot: `${apiRoot}/open-apis/`,
  });
  expect(await pasted.setup.check(signal)).toMatchObject([{ level: "ok" }]);
  expect(() => feishu({ appId: appSecret, appSecret: appId })).toThrow(
    /^Feishu: appId must be the App ID[^.]*\.$/,
  );
});
