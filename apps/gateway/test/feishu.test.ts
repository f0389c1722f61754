import { startFeishuSimulator } from "@coffer/testkit/feishu";
import { expect, test } from "vitest";
import { closing, owner, scratchGateway, shell, withEcho } from "./support.ts";

test("from init to a first reply, and through a crash and a lost answer", async () => {
  const scopes = ["im:message", "im:message.p2p_msg:readonly", "im:message.group_msg"];
  const feishu = await closing(startFeishuSimulator({ scopes, retryDelaysMs: Array(100).fill(300) }));
  const { appId, appSecret, apiRoot } = feishu.adapterOptions;
  const gateway = scratchGateway({ config: withEcho(), env: { FEISHU_API_ROOT: apiRoot } });
  const replies = () => feishu.messages().flatMap(({ text }) => /\bword-\w+/.exec(text) ?? []);

  const init = shell(gateway, "exec coffer init --platform feishu", { terminal: true });
  for (const [question, answer] of [
    ["App ID", appId],
    ["App Secret", appSecret],
    ["Type lark", "Lark"],
  ]) {
    await expect.poll(init.output).toContain(question);
    init.type(`${answer}\r`);
  }
  await expect
    .poll(init.output)
    .toMatch(/larksuite\.com\/app\/cli_\w+\/auth[\s\S]*card\.action\.trigger[\s\S]*Waiting for the code/);
  feishu.say(owner, `${/this code: (\S+)/.exec(init.output())?.[1]}`);
  expect(await init.ended).toBe(0);
  expect(init.output()).not.toContain(appSecret);
  expect((await gateway.run(["doctor"])).stdout).toMatch(
    /lacks these scopes: im:resource \(to send files\)\./,
  );

  await gateway.start();
  const group = feishu.createGroup();
  const thread = feishu.createThread(group);
  const { code } = await gateway.json<{ code: string }>("pair", "feishu", "--add");
  const pairing = feishu.say(owner, `/pair ${code}`, { group });
  await expect.poll(() => feishu.acknowledged(pairing)).toBe(true);
  const live = feishu.say(owner, "word-live", { group, thread });
  await expect.poll(() => feishu.messages().at(-1)?.text).toMatch(/^✅ done/);

  await gateway.kill();
  feishu.redeliver(live);
  feishu.say({ id: "9001" }, "word-stranger", { group, thread });
  feishu.say(owner, "word-missed", { group, thread, addressed: false });
  feishu.inject({ kind: "lost-response" });
  await gateway.start();
  await expect.poll(feishu.pendingEvents).toBe(0);
  await expect.poll(() => feishu.messages().filter(({ text }) => text.startsWith("✅ done"))).toHaveLength(2);
  expect(replies()).toEqual(["word-live", "word-missed"]);
  expect(await gateway.json("audit", "--type", "CHANNEL_TURN_STARTED")).toHaveLength(2);
  expect(feishu.violations()).toEqual([]);
});

test("after a long outage, a private chat catches up, and a group that cannot is told what it lacks", async () => {
  const scopes = ["im:message", "im:message.p2p_msg:readonly", "im:message.group_at_msg:readonly"];
  const feishu = await closing(startFeishuSimulator({ scopes }));
  const gateway = scratchGateway({ config: withEcho({ channels: { feishu: feishu.channelConfig } }) });
  const group = feishu.createGroup();
  const texts = (chat: string) =>
    feishu.messages().flatMap(({ chatId, text }) => (chatId === chat ? text : []));
  await gateway.start();
  for (const place of [{}, { group }]) {
    const { code } = await gateway.json<{ code: string }>("pair", "feishu", "--add");
    feishu.say(owner, `/pair ${code}`, place);
    await expect.poll(() => texts(place.group ?? owner.id)).toHaveLength(1);
  }

  await gateway.kill();
  feishu.withoutEvents(() => {
    feishu.say(owner, "word-missed");
    feishu.say(owner, "word-lost", { group });
  });
  await gateway.start();
  await expect.poll(() => texts(owner.id)).toContainEqual(expect.stringContaining("word-missed"));
  await expect.poll(() => texts(group).at(-1)).toMatch(/send it again.*im:message\.group_msg/);
  expect(feishu.violations()).toEqual([]);
});
