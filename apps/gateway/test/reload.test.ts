import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { expect, test } from "vitest";
import { closing, converse, failure, owner, pairOwner, scratchGateway, texts, withEcho } from "./support.ts";

async function running() {
  const telegram = await closing(startTelegramSimulator());
  const { token, apiRoot } = telegram;
  const home = { type: "telegram", token, api_root: apiRoot, pacing: false };
  const gateway = scratchGateway({ config: withEcho({ channels: { home } }) });
  await gateway.start();
  await pairOwner(gateway, telegram);
  telegram.say(owner, "hang");
  const runningTurns = async () =>
    (await gateway.json("status")).channels.find(({ name }) => name === "home").running;
  await expect.poll(runningTurns).toBe(1);
  return { telegram, gateway, home, runningTurns };
}

test("a reload applies what it can and cuts no turn, and a bad config changes nothing", async () => {
  const { telegram, gateway, home, runningTurns } = await running();

  for (const [mistake, cause] of [
    [{ channels: { home: { ...home, tokn: "x" } } }, /tokn/],
    [{ channels: { home: { ...home, token: "1:another-token-0123456789" } } }, /channels\.home: .*token/i],
    [
      { channels: { home }, agents: { echo: { type: "echo", broken: true } } },
      /agents\.echo: This agent cannot/,
    ],
  ]) {
    gateway.configure(withEcho(mistake));
    const message = failure(await gateway.run(["reload"]));
    expect(message).toMatch(cause);
    expect(message).toContain("Nothing was changed");
  }

  const secret = "a-new-trigger-secret-42";
  gateway.configure(
    withEcho({
      channels: { home },
      agents: { echo: { type: "echo", env: { NOTE: "new" } }, second: { type: "echo" } },
      triggers: { ci: { channel: "home", secret, prompt: "Look into it." } },
      processes: { max: 3 },
    }),
  );
  expect(await gateway.json("reload")).toEqual({
    changed: ["agents.echo", "agents.second", "triggers"],
    needs_restart: ["processes"],
  });
  expect(await runningTurns()).toBe(1);

  const { webhooks_url } = (await gateway.json("status")).gateway;
  const headers = { authorization: `Bearer ${secret}` };
  expect((await fetch(`${webhooks_url}/triggers/ci`, { method: "POST", headers, body: secret })).status).toBe(
    202,
  );
  await expect.poll(() => texts(telegram).join("\n")).toMatch(/\[redacted\][\s\S]*Look into it[\s\S]*✅/);
  telegram.say(owner, "/stop");
  await expect.poll(() => texts(telegram).at(-1)).toMatch(/^⏹ .*\/stop$/);
  expect(await converse(telegram, "own env")).toBe("new");

  gateway.configure(withEcho({ channels: { home }, retention: { audit: "1s" } }));
  expect((await gateway.json("reload")).changed).toContain("retention");
  await expect.poll(() => gateway.output()).toContain("Old records expired");
});

test("a drain waits for the running turn, and what came meanwhile runs after the restart", async () => {
  const { telegram, gateway } = await running();
  expect(failure(await gateway.run(["drain", "--timeout", "100ms"]))).toMatch(
    /1 turn did not end within 100ms/,
  );

  const drained = gateway.run(["drain"]);
  // Only a message in an idle lane shows that the drain has begun.
  await expect
    .poll(
      async () =>
        (await gateway.run(["prompt", "home", "meanwhile"])).code === 0 &&
        (await gateway.json("status")).channels[0].queued,
    )
    .toBeGreaterThan(0);
  telegram.say(owner, "/stop");
  expect((await drained).stdout).toMatch(/^No turn is running/);

  await gateway.stop();
  const before = texts(telegram).length;
  await gateway.start();
  await expect.poll(() => texts(telegram).slice(before)).toContain("Echo: meanwhile");
  await gateway.stop();
  expect(failure(await gateway.run(["reload"]))).toMatch(/No gateway is running/);
});
