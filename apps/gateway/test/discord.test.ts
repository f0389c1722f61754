import { startDiscordSimulator } from "@coffer/testkit/discord";
import { expect, test } from "vitest";
import { closing, owner, scratchGateway, shell, withEcho } from "./support.ts";

test("from init to a first reply, and through a crash with a gap that only history covers", async () => {
  const discord = await closing(startDiscordSimulator({ missingPermissions: ["ATTACH_FILES"] }));
  const { token, apiRoot } = discord.adapterOptions;
  const gateway = scratchGateway({ config: withEcho(), env: { DISCORD_API_ROOT: apiRoot } });
  const replies = () => discord.messages().flatMap(({ text }) => /\bword-\w+/.exec(text) ?? []);

  const init = shell(gateway, "exec coffer init --platform discord", { terminal: true });
  await expect.poll(init.output).toMatch(/Message Content Intent[\s\S]*Bot token/);
  init.type(`${token}\r`);
  await expect.poll(init.output).toMatch(/oauth2\/authorize\?client_id=\d+[\s\S]*Waiting for the code/);
  discord.say(owner, `${/this code: (\S+)/.exec(init.output())?.[1]}`);
  expect(await init.ended).toBe(0);
  expect(init.output()).not.toContain(token);
  expect((await gateway.run(["doctor"])).stdout).toMatch(/lacks these permissions: Attach Files\./);

  await gateway.start();
  const group = discord.createGroup();
  const thread = discord.createThread(group);
  const { code } = await gateway.json<{ code: string }>("pair", "discord", "--add");
  discord.say(owner, `/pair ${code}`, { group });
  discord.say(owner, "word-live", { group, thread });
  await expect.poll(() => discord.messages().at(-1)?.text).toMatch(/^✅ done/);
  expect(discord.sessions()).toEqual({ identified: 1, resumed: 1 });

  await gateway.kill();
  discord.expireSession();
  discord.say(owner, "word-private");
  discord.say(owner, "word-first", { group, thread, addressed: false });
  discord.say({ id: "9001" }, "word-stranger", { group, thread });
  discord.say(owner, "word-second", { group, thread });
  discord.setThreadState(thread, "archived");
  discord.inject({ kind: "lost-response" });
  await gateway.start();
  await expect.poll(discord.connected).toBe(true);
  discord.say(owner, "word-third", { group, thread });

  await expect.poll(replies).toEqual(expect.arrayContaining(["word-private", "word-third"]));
  expect(replies().filter((word) => word !== "word-private")).toEqual(
    ["live", "first", "second", "third"].map((word) => `word-${word}`),
  );
  expect(replies()).toHaveLength(5);
  expect(await gateway.json("audit", "--type", "CHANNEL_TURN_STARTED")).toHaveLength(5);
  expect(discord.violations()).toEqual([]);
});
