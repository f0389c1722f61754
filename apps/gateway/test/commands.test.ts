import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { AuditRecord, Conversation, Status } from "@coffer/admin-api/client";
import { type TestGateway, testGateway } from "@coffer/testkit/gateway";
import { startTelegramSimulator, type TelegramSimulator } from "@coffer/testkit/telegram";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import {
  cli,
  converse,
  failure,
  owner,
  pairOwner,
  scratchGateway,
  shell,
  texts,
  withEcho,
} from "./support.ts";

const PASSWORD = 'probe-"pass"-7391';
const AGENT_KEY = "agent-key-58203941";
const ESCAPES = "red \x1b[31m title \x1b]0;x\x07 \x9b2J";

let telegram: TelegramSimulator;
let gateway: TestGateway;

const channel = async (name: string) =>
  (await gateway.json<Status>("status")).channels.find((channel) => channel.name === name);

beforeAll(async () => {
  telegram = await startTelegramSimulator();
  const config = withEcho({
    channels: {
      home: { ...telegram.channelConfig, token: `\${BOT}`, pacing: false },
      unbuilt: { type: "probe", fault: "create", password: PASSWORD },
      hasty: { type: "probe", fault: "async" },
      careless: { type: "probe", fault: "listen", password: PASSWORD },
    },
    agents: {
      echo: { type: "echo", env: { SERVICE_API_KEY: `\${FROM_FILE}`, REGION: "north-by-northwest" } },
      broken: { type: "echo", broken: true },
      hidden: { type: "echo", role: "auxiliary" },
    },
  });
  gateway = testGateway({ cli, config, env: { BOT: telegram.token, ORDINARY: "yes" } });
  gateway.write(".env", `FROM_FILE=${AGENT_KEY}\n`, 0o644);
  await gateway.start();
});

afterAll(async () => {
  await gateway.close();
  await telegram.close();
});

describe("with the gateway running", () => {
  test("a new database has no audit record, and nobody to notify", async () => {
    expect(await gateway.json("audit")).toEqual([]);
    expect(failure(await gateway.run(["notify", "home", "hello"]))).toMatch(/pair/);
  });

  test("an owner pairs and is answered, though another channel and agent cannot run", async () => {
    await pairOwner(gateway, telegram);
    expect(await converse(telegram, ESCAPES)).toMatch(/^Echo: red/);

    const status = await gateway.json<Status>("status");
    expect(status).toMatchObject({
      gateway: { pid: gateway.pid, admin_url: gateway.adminUrl },
      channels: [
        { name: "home", state: "running", peers: [{ sender_id: owner.id }] },
        { name: "unbuilt", state: "failed", problem: expect.stringContaining("Cannot build it") },
        { name: "hasty", state: "failed", problem: expect.stringContaining("must not be async") },
        { name: "careless", state: "running" },
        { name: "console", peers: [] },
      ],
      agents: [
        { key: "echo", available: true },
        { key: "broken", available: false, reason: "This agent cannot be built." },
      ],
    });
    const { stdout } = await gateway.run(["status"]);
    expect(stdout).toMatch(/^home +running +echo +1 /m);
    expect(stdout).toMatch(/^unbuilt: Cannot build it.* run: coffer reload$/m);
  });

  test("its files are private, and it opens no webhook listener that no channel needs", () => {
    const modes = ["", ".env", "admin-token"].map((path) => statSync(join(gateway.home, path)).mode & 0o777);
    expect(modes).toEqual([0o700, 0o600, 0o600]);
    expect(() => gateway.webhookUrl("home")).toThrow("no webhook listener");
  });

  test("an agent gets neither .env nor the gateway's secrets, and its own are blanked in its reply", async () => {
    const given = (await converse(telegram, "given names"))?.trim().split(" ");
    expect(given).toContain("ORDINARY");
    expect(given).not.toContain("BOT");
    expect(given).not.toContain("FROM_FILE");
    expect(await converse(telegram, "process names")).not.toContain("FROM_FILE");
    const own = await converse(telegram, "own env");
    expect(own).toContain("north-by-northwest");
    expect(own).not.toContain(AGENT_KEY);
  });

  test("the log is JSON, with no secret in it or in a report", async () => {
    const lines = gateway
      .output()
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(lines).toContainEqual(
      expect.objectContaining({ channel: "careless", msg: expect.stringMatching(/^Signing in/) }),
    );
    expect(lines).toContainEqual(expect.objectContaining({ level: "error", msg: "Unhandled rejection" }));
    expect(lines).toContainEqual(
      expect.objectContaining({ msg: expect.stringContaining("coffer pair home") }),
    );
    await expect.poll(gateway.output).toContain("The agent broken is unavailable");
    const shown = [
      gateway.output(),
      (await gateway.run(["status"])).stdout,
      (await gateway.run(["doctor"])).stdout,
    ];
    expect(shown.join()).not.toMatch(/7391/);
  });

  test("audit filters, limits and exports", async () => {
    const started = await gateway.json<AuditRecord[]>(
      "audit",
      "--type",
      "CHANNEL_TURN_STARTED",
      "--since",
      "2h",
      "--limit",
      "0",
    );
    expect(started).toHaveLength(4);
    expect(started[0]).toMatchObject({
      resource: "channel:home",
      details: { sender_id: owner.id, agent_key: "echo" },
    });
    expect(await gateway.json("audit", "--sender", "9001")).toEqual([]);
    expect((await gateway.run(["audit", "--limit", "1"])).stdout).toMatch(
      /^ +\d+ .* CHANNEL_TURN_ENDED .*agent_key=echo.*\n$/,
    );
    expect((await gateway.run(["audit", "--csv", "--limit", "2"])).stdout.trim().split("\n")).toHaveLength(3);
  });

  test("audit verify holds the log to earlier heads", async () => {
    const result = await gateway.json<{ ok: boolean; heads: object[] }>("audit", "verify");
    expect(result.ok).toBe(true);
    const heads = result.heads.map((head) => ({ ...head, hash: "0".repeat(64) }));
    const file = gateway.write("heads.json", JSON.stringify({ heads }));
    expect(failure(await gateway.run(["audit", "verify", "--heads", file]))).toMatch(/broken .*channel:home/);
  });

  test("history and usage report the turns, and text from a chat stays text", async () => {
    const [conversation] = await gateway.json<[Conversation]>("history");
    const outputs = [["history"], ["history", conversation.id], ["history", conversation.id, "--json"]];
    for (const args of outputs) {
      const { stdout } = await gateway.run(args);
      expect(stdout).toContain("red ");
      expect(stdout.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
    }
    expect(await gateway.json("history", conversation.id, "--limit", "1")).toMatchObject([
      { prompt: "own env" },
    ]);
    expect(await gateway.json("usage")).toMatchObject([{ agent_key: "echo", turns: 4 }]);
  });

  test("notify sends its argument, even after a dash, or its input, without a program's colours", async () => {
    await gateway.json("notify", "home", "-> The build **passed**");
    await gateway.run(["notify", "home", "-"], { input: "\uFEFFFrom a \x1b[1;31mpipe\x1b[0m\r\n" });
    await expect.poll(() => texts(telegram).slice(-2)).toEqual(["-> The build passed", "From a pipe"]);
  });

  test("a day is the one that the command's own clock shows", async () => {
    const [{ at }] = await gateway.json<[AuditRecord]>("audit", "--limit", "1");
    const inTokyo = new Date(at).toLocaleString("sv", { timeZone: "Asia/Tokyo" });
    const { stdout } = await gateway.run(["audit", "--since", inTokyo], { env: { TZ: "Asia/Tokyo" } });
    expect(stdout).toContain(inTokyo);
  });

  test("an export is whole, and a listing that is not says so", async () => {
    const init = { method: "POST", body: '{"text": "news"}' };
    await gateway.fetch("/api/chat/messages", { ...init, body: '{"text": "/help"}' });
    await Promise.all(Array.from({ length: 100 }, () => gateway.fetch("/api/channels/console/notify", init)));
    const notified = ["audit", "--type", "CHANNEL_NOTIFIED"];
    expect(await gateway.json(...notified)).toHaveLength(102);
    const [csv, listing] = await Promise.all([gateway.run([...notified, "--csv"]), gateway.run(notified)]);
    expect([csv, listing].map(({ stdout }) => stdout.trim().split("\n").length)).toEqual([103, 100]);
    expect(listing.stderr).toContain("--limit 0");
  });

  test("history lists every conversation as JSON, and says when its table is cut", async () => {
    const before = (await gateway.json<unknown[]>("history")).length;
    for (let opened = 0; opened < 101; opened++) {
      await gateway.fetch("/api/chat/messages", { method: "POST", body: '{"text": "/new"}' });
    }
    expect(await gateway.json("history")).toHaveLength(before + 101);
    expect((await gateway.run(["history"])).stderr).toContain("--limit 0");
  });

  test("disable and enable need no restart", async () => {
    await gateway.json("disable", "home");
    expect(await channel("home")).toMatchObject({ enabled: false });
    await gateway.json("enable", "home");
    expect(await converse(telegram, "back")).toMatch("Echo: back");
  });

  test("a second owner is added with a warning, addressed by --to, and unpaired alone", async () => {
    const { stdout } = await gateway.run(["pair", "home", "--add"]);
    expect(stdout).toContain("share the workspace and the agents' logins");
    telegram.say({ id: "4343" }, /code: (\w+)/.exec(stdout)?.[1] ?? "");
    await expect.poll(() => telegram.messages("4343")).toHaveLength(1);
    expect(failure(await gateway.run(["notify", "home", "For whom?"]))).toMatch(/several owners/);
    await gateway.json("notify", "home", "For you", "--to", "4343");
    await expect.poll(() => telegram.messages("4343").at(-1)?.text).toBe("For you");
    expect(await gateway.json("unpair", "home", "--sender", "4343")).toMatchObject([{ chat_id: "4343" }]);
  });

  test("pair names whom its code replaces, and unpair and codes show it until it is cancelled", async () => {
    const run = async (...command: string[]) => (await gateway.run(command)).stdout;
    expect(await run("pair", "home")).toContain("replaces Owner (sender 4242) as the owner");
    const { id } = await gateway.json<{ id: string }>("pair", "careless");
    expect(await run("unpair", "careless")).toMatch(new RegExp(`${id}, until .*becomes the first owner`));
    expect(await run("codes", "careless", "--cancel", id)).toBe(`Cancelled 1 code: ${id}.\n`);
    expect(failure(await gateway.run(["codes", "home", "--cancel", id]))).toMatch(
      /no open code with that id/,
    );
    expect(await gateway.json("codes", "home", "--cancel", "all")).toMatchObject([
      { effect: "replaces-owner" },
    ]);
  });

  test("an agent whose turns fail is not shown as available, until one works", async () => {
    for (let turn = 0; turn < 3; turn++) telegram.say(owner, "fail");
    await expect
      .poll(() => texts(telegram).filter((text) => text.includes("401 invalid key")))
      .toHaveLength(3);
    const cause = /Its last 3 turns failed.* for Owner on home: 401 invalid key/;
    const { stdout } = await gateway.run(["status"]);
    expect(stdout).toMatch(/^echo +failing /m);
    expect(stdout).toMatch(cause);
    expect(JSON.parse((await gateway.run(["doctor", "--json"])).stdout)).toContainEqual({
      subject: "agent:echo",
      level: "error",
      message: expect.stringMatching(cause),
    });
    await converse(telegram, "back");
    expect((await gateway.run(["status"])).stdout).toMatch(/^echo +available /m);
  });

  test("the console is served, and its link signs in", async () => {
    const { url } = await gateway.json<{ url: string }>("console");
    expect(await (await fetch(url)).text()).toMatch(/<!doctype html>/i);
    const body = JSON.stringify({ ticket: url.split("#ticket=")[1] });
    const headers = { "content-type": "application/json" };
    expect((await fetch(`${gateway.adminUrl}/api/session`, { method: "POST", body, headers })).status).toBe(
      200,
    );
  });

  test("a reader that stops early is no failure", async () => {
    const run = shell(gateway, "(coffer audit --json; echo status $? >&2) | true");
    await run.ended;
    expect(run.output()).toBe("status 0\n");
  });

  test.for([
    [["statsu"], /unknown command 'statsu'[\s\S]*status/],
    [["pair"], /missing required argument 'channel'/],
    [["pair", "hom"], /hom\b.*home/],
    [["unpair", "home", "--chat", ""], /chat/],
    [["audit", "--since", "soon"], /soon/],
    [["notify", "home", "hello", "--too", "4242"], /too many arguments/],
    [["audit", "--limit", "many"], /whole number/],
    [["audit", "--csv", "--json"], /cannot be used with/],
    [["history", "nothing"], /conversation/],
    [["backup", "no/such/folder/file"], /Cannot write .*no such file or directory/],
    [["restore", "absent"], /Cannot read absent/],
  ] as const)("%j fails clearly", async ([args, message]) => {
    expect(failure(await gateway.run(args))).toMatch(message);
  });

  test("a command with another admin token is told so", async () => {
    const result = await gateway.run(["status"], { env: { COFFER_ADMIN_TOKEN: "another-token-0123456789" } });
    expect(failure(result)).toMatch(/has another admin token/);
  });

  test("between an install and the restart, only the steps of an upgrade reach the old gateway", async () => {
    const path = join(gateway.home, "run/gateway.json");
    const address = readFileSync(path, "utf8");
    // As release 0.1 wrote it.
    writeFileSync(path, JSON.stringify({ ...JSON.parse(address), version: undefined }));
    const commands = [["status"], ["pair", "home"], ["doctor"], ["backup", "-"]];
    const [status, pair, doctor, backup] = await Promise.all(commands.map((args) => gateway.run(args)));
    writeFileSync(path, address);
    for (const result of [status, pair]) expect(failure(result)).toMatch(/another release.*Restart/);
    expect(doctor.stdout).toMatch(/✗ gateway +The running gateway .* another release/);
    expect(backup.code).toBe(0);
  });

  test("a backup restores into a new home, whole or not at all", async () => {
    const file = join(gateway.directory, "saved.coffer");
    await gateway.json("backup", file);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(readdirSync(gateway.directory).filter((name) => name.startsWith("saved"))).toEqual([
      "saved.coffer",
    ]);
    expect(failure(await gateway.run(["restore", file]))).toMatch(/empty/);
    const onTerminal = shell(gateway, "exec coffer backup -", { terminal: true });
    expect([await onTerminal.ended, onTerminal.output()]).toEqual([1, expect.stringMatching(/^coffer: /)]);

    const other = scratchGateway({ config: withEcho() });
    const bytes = readFileSync(file);
    writeFileSync(`${file}.cut`, bytes.subarray(0, bytes.length - 40));
    failure(await other.run(["restore", `${file}.cut`]));
    expect((await other.run(["restore", "-"], { input: bytes })).stdout).toMatch(/^Restored [\d,]+ rows/);
    expect(await other.json("audit")).toEqual(await gateway.json("audit"));
  });
});

describe("with no gateway running", () => {
  test("SIGTERM ends a running turn as interrupted, and exits cleanly", async () => {
    telegram.say(owner, "hang");
    await expect.poll(() => channel("home")).toMatchObject({ running: 1 });
    expect(await gateway.stop()).toMatchObject({ code: 0, stderr: "" });
    expect(texts(telegram).at(-1)).toMatch(/^⏹ interrupted/);
  });

  test("commands that race each other and a start all work, and what they left is taken up", async () => {
    expect(await gateway.json("status")).toMatchObject({
      gateway: null,
      channels: { 0: { state: "stopped" } },
    });
    expect(failure(await gateway.run(["console"]))).toMatch(/not running/);
    await gateway.json("notify", "home", "While away");
    await Promise.all([
      gateway.json("pair", "home"),
      gateway.json("usage"),
      gateway.start(),
      gateway.json("audit"),
    ]);
    await expect.poll(() => texts(telegram).at(-1)).toBe("While away");
    expect(await gateway.json("unpair", "home")).toMatchObject([{ sender_id: owner.id }]);
  });
});
