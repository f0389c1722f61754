import { createHmac } from "node:crypto";
import { startTestPostgres } from "@coffer/testkit/postgres";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { expect, onTestFinished, test } from "vitest";
import { converse, failure, pairOwner, scratchGateway, texts, withEcho } from "./support.ts";

const SECRET = "f3a9c1d27be04c55";
const triggers = { ci: { channel: "HOME", secret: SECRET, prompt: "Why did it fail?" } };
const PLUGIN = `export default { kind: "commands", contract: 1, commands: {
  review: { description: "Review", run: ({ argument }) => ({ prompt: "Review " + argument }) },
} };`;

test("prompts, schedules, triggers and a plugin's command work, with a gateway and without", async () => {
  const [telegram, postgres] = await Promise.all([startTelegramSimulator(), startTestPostgres()]);
  onTestFinished(() => Promise.all([telegram.close(), postgres.close()]));
  const home = { ...telegram.channelConfig, pacing: false };
  const config = withEcho({ database: postgres.url, channels: { home }, triggers });
  const gateway = scratchGateway({ config: { ...config, plugins: [...config.plugins, "./review.mjs"] } });
  gateway.write("review.mjs", PLUGIN);
  await gateway.start();
  await pairOwner(gateway, telegram);
  expect(await converse(telegram, "/review api")).toContain("Review api");

  const url = gateway.webhookUrl("home").replace("hooks/home", "triggers/ci");
  const body = '{ "job":  "lint" }\r\n';
  const headers = {
    "x-hub-signature-256": `sha256=${createHmac("sha256", SECRET).update(body).digest("hex")}`,
  };
  const call = async (init) => (await fetch(url, { method: "POST", body, ...init })).status;
  expect([await call({}), await call({ headers }), await call({ headers })]).toEqual([401, 202, 200]);
  await expect.poll(() => texts(telegram)).toContainEqual(expect.stringMatching(/"lint".*Why did it fail/s));
  const bearer = { headers: { authorization: `Bearer ${SECRET}` } };
  expect((await gateway.fetch("/api/status", bearer)).status).toBe(401);
  expect((await fetch(new URL("/api/status", url), bearer)).status).toBe(404);

  const waited = await gateway.run(["prompt", "home", "-", "--wait"], { input: `look at ${SECRET}` });
  expect([waited.code, waited.stdout]).toEqual([0, expect.stringContaining("look at [redacted]")]);

  await gateway.stop();
  const { turn_id } = await gateway.json("prompt", "home", "while away", "--key", "k");
  const { id } = await gateway.json("schedule", "home", "every 2h", "regularly");
  await gateway.json("schedules", "home", "--run", id);
  await gateway.start();
  const again = await gateway.json("prompt", "home", "while away", "--key", "k", "--wait");
  expect(again).toMatchObject({ turn_id, turn: { state: "done" } });
  expect((await gateway.run(["history", again.turn.conversation_id])).stdout).toContain("started by api");
  await expect
    .poll(async () => (await gateway.run(["schedules"])).stdout)
    .toMatch(/every 2h.* done .*regularly/);
  await gateway.json("unschedule", "home", id);
  const started = await (await gateway.fetch("/api/audit?type=CHANNEL_TURN_STARTED")).json();
  expect(started.map(({ details }) => details.origin).sort()).toEqual([
    "api",
    "api",
    "chat",
    "schedule",
    "trigger",
  ]);
});

test("a trigger's mistakes are named, and so is a wait that could never end", async () => {
  const gateway = scratchGateway({
    config: withEcho({ triggers: { ci: { ...triggers.ci, agent: "ecko" } } }),
  });
  const stderr = failure(await gateway.run(["start"]));
  expect(stderr).toMatch(/triggers\.ci\.channel.*triggers\.ci\.agent.*echo/s);
  expect(stderr).not.toContain(SECRET);
  const ci = { ...triggers.ci, channel: "console", agent: "mine" };
  gateway.configure({ agents: { mine: { type: "no-such-type" } }, triggers: { ci } });
  expect(failure(await gateway.run(["start"]))).toMatch(/^coffer: \S+ agents\.mine\.type: [^\n]*\n?$/);
  gateway.configure(withEcho());
  expect(failure(await gateway.run(["prompt", "console", "a", "--wait"]))).toMatch(/No gateway is running/);
});
