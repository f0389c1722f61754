import { expect, test } from "vitest";
import { discord } from "../src/index.ts";
import { setUp } from "./support.ts";

async function findings(simulation, overrides) {
  const { adapter, platform, signal } = await setUp(simulation, overrides);
  const found = await adapter.setup.check(signal);
  expect(platform.sessions().identified).toBe(0);
  return found.map(({ level, message }) => `${level}: ${message}`);
}

test("a sound bot gets one finding, with a link that asks for just what is needed", async () => {
  expect(await findings()).toEqual([
    "ok: Discord accepts the token of Coffer. Its invite link: https://discord.com/oauth2/authorize" +
      "?client_id=1100000000000000001&scope=bot+applications.commands&permissions=274878008320",
  ]);
});

test.each([
  [{ messageContent: false }, /Message Content intent is off/],
  [{ missingPermissions: null }, /in no server/],
  [
    { missingPermissions: ["READ_MESSAGE_HISTORY", "ATTACH_FILES"] },
    /Workshop.*: Attach Files, Read Message History\./,
  ],
  [{ missingPermissions: ["SEND_MESSAGES_IN_THREADS"] }, /: Send Messages in Threads\./],
  [{ interactionsUrl: "https://example.com" }, /Interactions Endpoint URL/],
  [{ identifiesLeft: 5 }, /Only 5 of the day's sessions/],
])("%j is named", async (simulation, pattern) => {
  expect((await findings(simulation)).slice(1)).toEqual([expect.stringMatching(pattern)]);
});

test("a wrong token is an error with the remedy", async () => {
  expect(await findings({}, { token: "the-client-secret" })).toEqual([
    expect.stringMatching(/^error.*Reset Token/),
  ]);
});

test("a token and an API root are taken as people paste them, and no error repeats one", async () => {
  const { platform, signal } = await setUp();
  const { token, apiRoot } = platform.adapterOptions;
  const pasted = discord({ token: ` Bot ${token}\n`, apiRoot: `${apiRoot}/v10/` });
  expect(await pasted.setup.check(signal)).toMatchObject([{ level: "ok" }]);
  expect(() => discord({ token: `token: ${token}` })).toThrow(
    /^Discord: token must be the token from[^.]*\.$/,
  );
});
