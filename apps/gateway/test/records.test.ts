import { join } from "node:path";
import { silentLogger } from "@coffer/channel-core";
import { startTestPostgres } from "@coffer/testkit/postgres";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { expect, onTestFinished, test, vi } from "vitest";
import { openHome } from "../src/home/home.ts";
import { chooseStore } from "../src/wiring/database.ts";
import { closing, converse, failure, owner, pairOwner, scratchGateway, withEcho } from "./support.ts";

async function pairedOnServer() {
  const [postgres, telegram] = await Promise.all([
    closing(startTestPostgres()),
    closing(startTelegramSimulator()),
  ]);
  const database = await postgres.createDatabase();
  const channels = {
    home: { type: "telegram", token: telegram.token, api_root: telegram.apiRoot, pacing: false },
  };
  const config = withEcho({ database, channels });
  const gateway = scratchGateway({ config });
  await gateway.start();
  await pairOwner(gateway, telegram);
  await converse(telegram, "请部署 the Gateway");
  return { postgres, telegram, database, config, gateway };
}

test("the commands search and follow, across a restart that brings retention", {
  timeout: 120_000,
}, async () => {
  const { telegram, config, gateway } = await pairedOnServer();
  const printed = async (...args: string[]) => (await gateway.run(args)).stdout;
  expect(await printed("history", "--search", "部署")).toMatch(
    /^conversation .* Owner \(4242\)\n.*\n> 请部署/,
  );
  expect(await printed("history", "--search", "部署", "--sender", "7")).toBe("No turn matches.\n");
  expect(await gateway.json("usage", "--sender", owner.id)).toMatchObject([{ turns: 1 }]);
  expect(await printed("usage", "--by-person")).toMatch(/home +Owner \(4242\) +echo/);

  const [first, ...rest] = await gateway.json<{ id: number }[]>("audit");
  expect(await gateway.json("audit", "--after", `${first?.id}`)).toEqual(rest);
  const follower = gateway.spawn(["audit", "--after", "0", "--follow"]);
  let lines = "";
  follower.child.stdout.on("data", (text) => {
    lines += text;
  });
  const followed = () =>
    lines
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  await converse(telegram, "second");
  await expect.poll(followed, { timeout: 30_000 }).toEqual(await gateway.json("audit"));

  await gateway.stop();
  const mistaken = scratchGateway({ config: withEcho({ retention: { transcripts: "6m" } }) });
  expect(failure(await mistaken.run(["start"]))).toMatch(/retention\.transcripts.*minutes or months/s);
  gateway.configure({ ...config, retention: { transcripts: "1s", audit: "1s" } });
  await gateway.start();
  await expect.poll(() => followed().at(-1).event_type, { timeout: 30_000 }).toBe("AUDIT_EXPIRED");
  await expect.poll(async () => (await gateway.fetch("/api/turns")).json(), { timeout: 30_000 }).toEqual([]);
  expect(followed().map(({ id }) => id)).toEqual(followed().map((_, index) => index + 1));
  expect(await printed("audit", "verify")).toMatch(/intact.*channel:home expired on/s);

  await converse(telegram, "third");
  expect(await gateway.json("history")).toHaveLength(1);
  expect(await gateway.json("usage")).toMatchObject([{ turns: 3 }]);
});

test("a restore does not bring back the words of someone who was forgotten since", {
  timeout: 120_000,
}, async () => {
  const { postgres, database, config, gateway } = await pairedOnServer();
  const file = join(gateway.directory, "backup");
  await gateway.json("backup", file);
  await gateway.stop();
  vi.stubEnv("COFFER_HOME", gateway.home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const store = chooseStore(openHome(), database, silentLogger);
  expect(await store.forget("home", `sender:${owner.id}`).finally(store.close)).toMatchObject({ turns: 1 });

  gateway.configure({ ...config, database: await postgres.createDatabase() });
  await gateway.json("restore", file);
  expect(await gateway.json("usage")).toMatchObject([{ turns: 1 }]);
  expect((await gateway.run(["backup", "-"])).stdout).not.toContain("部署");
});
