import { startTestPostgres } from "@coffer/testkit/postgres";
import { startSeaTalkSimulator } from "@coffer/testkit/seatalk";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { expect, onTestFinished, test } from "vitest";
import { chatOf } from "../chat/stage.ts";
import { failure, scratchGateway, withEcho } from "../support.ts";

const SECRET = "f3a9c1d27be04c55";

test("two instances on one Postgres each serve their own channel, and share one history", async () => {
  const [postgres, telegram, seatalk] = await Promise.all([
    startTestPostgres(),
    startTelegramSimulator(),
    startSeaTalkSimulator({ mode: "callback" }),
  ]);
  onTestFinished(() => Promise.all([postgres, telegram, seatalk].map((part) => part.close())));

  async function machine(channel, platform) {
    const config = withEcho({
      database: postgres.url,
      channels: { [channel]: { ...platform.channelConfig, pacing: false } },
      triggers: { [`${channel}-ci`]: { channel, secret: SECRET, prompt: "Why did it fail?" } },
    });
    const gateway = scratchGateway({ config });
    await gateway.start();
    if (platform === seatalk) seatalk.setWebhookUrl(gateway.webhookUrl(channel));
    const [owner, member] = ["4242", "4243"].map((id) => chatOf(platform, { id }));
    expect(await owner.ask((await gateway.json("pair", channel)).code)).toMatch(/^Paired/);
    expect(await member.ask((await gateway.json("invite", channel)).code)).toMatch(/^Paired/);
    await member.turn(`plans of ${channel}`);
    const post = async (path) => {
      const init = { method: "POST", body: "{}", headers: { authorization: `Bearer ${SECRET}` } };
      return (await fetch(new URL(path, gateway.webhookUrl(channel)), init)).status;
    };
    const found = async () =>
      (await gateway.json("history", "--search", "plans of")).map((turn) => turn.channel).sort();
    return { gateway, config, owner, member, post, found };
  }
  const [east, west] = await Promise.all([machine("east", telegram), machine("west", seatalk)]);

  // Records cover every channel.
  expect(await east.found()).toEqual(["east", "west"]);
  expect(await west.gateway.run(["audit", "verify"])).toMatchObject({ code: 0 });

  // Whatever acts on a channel has to go to its instance.
  const forget = ["forget", "west", "--sender", "4243", "--yes"];
  for (const command of [["notify", "west", "Hello"], ["prompt", "west", "Hello"], forget]) {
    expect(failure(await east.gateway.run(command))).toMatch(/no channel "west".*another instance/s);
  }
  expect([await east.post("/hooks/west"), await east.post("/triggers/west-ci")]).toEqual([404, 404]);
  expect(await west.post("/triggers/west-ci")).toBe(202);
  await west.owner.next(/Why did it fail/);
  expect(await west.gateway.json(...forget)).toMatchObject({ turns: 1 });
  expect(await east.found()).toEqual(["east"]);

  // A stopped instance's channel waits for it, and one instance's retention covers all channels.
  await east.gateway.stop();
  east.member.say("while away");
  await west.gateway.stop();
  west.gateway.configure({ ...west.config, retention: { transcripts: "1s" } });
  await west.gateway.start();
  await expect.poll(west.found).toEqual([]);
  expect(east.member.messages().filter(({ text }) => text.includes("while away"))).toEqual([]);

  // A channel moves with its entry in the config, and keeps its people.
  west.gateway.configure({
    ...west.config,
    channels: { ...west.config.channels, ...east.config.channels },
    retention: { transcripts: "1s" },
  });
  await west.gateway.json("reload");
  await east.member.next(/while away/);
});
