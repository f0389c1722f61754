import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliDecompressSync } from "node:zlib";
import type { TestGateway } from "@coffer/testkit/gateway";
import { startTestPostgres } from "@coffer/testkit/postgres";
import { startTelegramSimulator, type TelegramSimulator } from "@coffer/testkit/telegram";
import pg from "pg";
import { afterAll, describe, expect, test } from "vitest";
import { closing, converse, failure, owner, pairOwner, scratchGateway, texts } from "./support.ts";

const fixture = (name: string) => fileURLToPath(new URL(`fixtures/release-0.1/${name}`, import.meta.url));

const postgres = await startTestPostgres();
afterAll(() => postgres.close());

async function newHome(database?: string) {
  const telegram = await closing(startTelegramSimulator({ firstUpdateId: 1000 }));
  telegram.openChat(owner);
  const gateway = scratchGateway({
    config: {
      plugins: [fixture("keeper-plugin.js")],
      agents: { keeper: { type: "keeper" } },
      channels: { home: telegram.channelConfig },
    },
    env: { COFFER_DATABASE_URL: database },
  });
  return { gateway, telegram };
}

function unpackData(gateway: TestGateway) {
  execFileSync("tar", ["-xf", "-", "-C", gateway.home], {
    input: brotliDecompressSync(readFileSync(fixture("data.tar.br"))),
  });
}

const replies = (telegram: TelegramSimulator) => texts(telegram).filter((text) => text.startsWith("Turn "));

async function expectWorkToGoOn(gateway: TestGateway, telegram: TelegramSimulator, env = {}) {
  await gateway.start({ env });
  // The count comes from the agent's resume state, and "allowed" from an allowance, with nobody asked.
  await expect
    .poll(() => replies(telegram))
    .toEqual(["Turn 2: deploy, allowed", "Turn 3: queued", "Turn 4: from the inbox"]);
  for (const unsent of [/^An unsent notice/, /^A notice from the inbox/, /^⏹ interrupted/]) {
    await expect.poll(() => texts(telegram).filter((text) => unsent.test(text))).toHaveLength(1);
  }
  expect(await gateway.json("audit", "verify")).toMatchObject({ ok: true });
  const usage = await gateway.json<{ turns: number }[]>("usage");
  expect(usage.reduce((sum, { turns }) => sum + turns, 0)).toBe(5);
}

describe("what release 0.1 stored opens whole, and its waiting work is done:", () => {
  test("an embedded home", async () => {
    const { gateway, telegram } = await newHome();
    unpackData(gateway);
    await expectWorkToGoOn(gateway, telegram);
  });

  test("a server's database", async () => {
    const url = await postgres.createDatabase();
    const client = new pg.Client(url);
    await client.connect();
    await client.query(readFileSync(fixture("server.sql"), "utf8")).finally(() => client.end());
    const { gateway, telegram } = await newHome(url);
    await expectWorkToGoOn(gateway, telegram);
  });

  test("a backup", async () => {
    const { gateway, telegram } = await newHome(await postgres.createDatabase());
    await gateway.json("restore", fixture("backup.jsonl"));
    await expectWorkToGoOn(gateway, telegram);
  });
});

describe("a restore", () => {
  test("goes on with waiting work in a move to a server, which the home then remembers", async () => {
    const { gateway, telegram } = await newHome();
    unpackData(gateway);
    const env = { COFFER_DATABASE_URL: await postgres.createDatabase() };
    await gateway.json("backup", "saved");
    expect((await gateway.run(["restore", "saved"], { env })).stdout).toMatch(/will be run and sent/);
    expect(failure(await gateway.run(["start"]))).toMatch(/COFFER_DATABASE_URL.*on purpose/);
    await expectWorkToGoOn(gateway, telegram, env);
  });

  test("repeats nothing that has happened since the backup, and lets nobody back in", async () => {
    const { gateway, telegram } = await newHome(await postgres.createDatabase());
    const [former, stranger] = [{ id: "7" }, { id: "8" }];
    const addOwner = async () => (await gateway.json<{ code: string }>("pair", "home", "--add")).code;
    await gateway.start();
    await pairOwner(gateway, telegram);
    telegram.say(former, await addOwner());
    await expect.poll(() => telegram.messages(former.id)).not.toEqual([]);
    const chinese = { id: "9", language: "zh-hans" };
    telegram.say(chinese, await addOwner());
    await expect.poll(() => telegram.messages(chinese.id)[0]?.text).toMatch(/^配对成功/);
    const code = await addOwner();
    telegram.inject({ kind: "server-error" }, { on: "send", times: 1000 });
    await gateway.json("notify", "home", "Sent once", "--to", owner.id);
    await gateway.json("notify", "home", "Not sent", "--to", chinese.id);
    for (const prompt of ["hang", "run once"]) {
      const id = telegram.say(owner, prompt);
      await expect.poll(() => telegram.acknowledged(id)).toBe(true);
    }
    await gateway.json("backup", "saved");
    telegram.clearFaults();
    await gateway.json("unpair", "home", "--sender", former.id);
    await gateway.stop();
    await gateway.start();
    await expect.poll(() => texts(telegram).at(-1)).toMatch(/^✅ done/);
    await gateway.stop();

    const env = { COFFER_DATABASE_URL: await postgres.createDatabase() };
    const { stdout } = await gateway.run(["restore", "saved"], { env });
    expect(stdout).toMatch(
      /not repeated.*unpair[^\n]*\n {2}home: 4242 in chat 4242\n {2}home: 9 in chat 9\n$/s,
    );
    await gateway.start({ env });
    await expect.poll(() => texts(telegram).join("\n")).toMatch(/restored from a backup.*• run once/s);
    await expect.poll(() => telegram.messages(chinese.id).at(-1).text).toMatch(/备份恢复.*有 1 条/s);
    const toFormer = telegram.messages(former.id).length;
    telegram.say(former, "still here?");
    telegram.say(stranger, code);
    expect(await converse(telegram, "new")).toBe("Turn 1: new");
    expect(replies(telegram)).toEqual(["Turn 1: run once", "Turn 1: new"]);
    expect(texts(telegram).filter((text) => text === "Sent once")).toHaveLength(1);
    expect(telegram.messages(former.id)).toHaveLength(toFormer);
    expect(telegram.messages(stranger.id)).toEqual([]);
    expect(await converse(telegram, "/retry")).toBe("Turn 2: run once");
    expect(await gateway.json("audit", "verify")).toMatchObject({ ok: true });
  });

  test("in another home goes on with waiting work only when told to", async () => {
    const source = await newHome(await postgres.createDatabase());
    await source.gateway.json("restore", fixture("backup.jsonl"));
    const file = join(source.gateway.directory, "saved");
    await source.gateway.json("backup", file);

    const careful = await newHome(await postgres.createDatabase());
    await careful.gateway.json("restore", file);
    await careful.gateway.start();
    await expect
      .poll(() => texts(careful.telegram).join())
      .toMatch(/• deploy\n• queued\n\nSend these again.*\n• from the inbox/);
    expect(await converse(careful.telegram, "new")).toBe("Turn 2: new");

    const told = await newHome(await postgres.createDatabase());
    await told.gateway.json("restore", file, "--resume");
    await expectWorkToGoOn(told.gateway, told.telegram);
  });
});

test("a home that ran on a server does not start without its URL, unless its note is deleted", async () => {
  const { gateway, telegram } = await newHome(await postgres.createDatabase());
  unpackData(gateway);
  await gateway.start();
  await gateway.stop();
  const waiting = telegram.say(owner, "sent meanwhile");
  const env = { COFFER_DATABASE_URL: undefined };
  const message = failure(await gateway.run(["start"], { env }));
  expect(message).toMatch(/last ran on a Postgres server.*COFFER_DATABASE_URL/);
  expect(telegram.acknowledged(waiting)).toBe(false);
  rmSync(/delete (\S+)/.exec(message)?.[1] ?? "");
  await gateway.start({ env });
});

test("a backup of a database that was never used does not replace a good one", async () => {
  const { gateway } = await newHome(await postgres.createDatabase());
  const good = readFileSync(fixture("backup.jsonl"));
  const file = gateway.write("nightly", good);
  expect(failure(await gateway.run(["backup", file]))).toMatch(/never been used/);
  expect(readFileSync(file)).toEqual(good);
});
