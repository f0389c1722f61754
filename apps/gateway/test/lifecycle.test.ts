import { once } from "node:events";
import { existsSync, symlinkSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import type { Status } from "@coffer/admin-api/client";
import { scriptedClaudeCode } from "@coffer/testkit/agents";
import { testGateway } from "@coffer/testkit/gateway";
import { startScriptedModel } from "@coffer/testkit/model";
import { startTestPostgres } from "@coffer/testkit/postgres";
import { startSeaTalkSimulator } from "@coffer/testkit/seatalk";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import {
  bystander,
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

async function closing<Part extends { close(): Promise<void> }>(starting: Promise<Part>) {
  const part = await starting;
  onTestFinished(() => part.close());
  return part;
}

describe("on the embedded database", () => {
  const gateway = testGateway({ cli });
  afterAll(() => gateway.close());

  test("with nothing configured it serves, and says what to add", async () => {
    await gateway.start({ env: { PATH: join(gateway.directory, "bin") } });
    await expect.poll(gateway.output).toMatch(/No chat app is connected[\s\S]*There is no agent/);
    expect((await gateway.fetch("/api/chat")).status).toBe(200);
    expect((await fetch(`${gateway.adminUrl}/api/status`)).status).toBe(401);
  });

  test("a second gateway on the home is refused", async () => {
    expect(failure(await gateway.run(["start"]))).toContain(
      `already running in ${gateway.home} (process ${gateway.pid})`,
    );
  });

  test("after kill -9, a program that has taken the port is told nothing", async () => {
    const port = Number(new URL(gateway.adminUrl).port);
    await gateway.kill();
    gateway.configure(withEcho({ admin: { port } }));
    const other = await bystander(port);
    expect(await gateway.json("status")).toMatchObject({ gateway: null });
    expect(failure(await gateway.run(["start"]))).toMatch(`Port ${port} on 127.0.0.1 is already in use`);
    expect(other.requests).toEqual([]);
  });

  test("a token and an API key are enough, and installed agents are found", async () => {
    const [telegram, model] = await Promise.all([
      closing(startTelegramSimulator()),
      closing(startScriptedModel()),
    ]);
    const bin = join(gateway.directory, "bin");
    const claude = scriptedClaudeCode(model.url, gateway.directory);
    symlinkSync(claude.command, join(bin, "claude"));
    gateway.configure("# Nothing yet.\n");
    gateway.write(".env", `TELEGRAM_BOT_TOKEN=${telegram.token}\nTELEGRAM_API_ROOT=${telegram.apiRoot}\n`);
    await gateway.start({ env: { ...claude.env, PATH: bin } });

    expect((await gateway.json<Status>("status")).agents.map(({ key }) => key)).toEqual([
      "claude_code",
      "builtin",
    ]);
    await pairOwner(gateway, telegram, "telegram");
    expect(await converse(telegram, "say: Ready")).toBe("Ready");
    expect((await gateway.stop("SIGINT")).code).toBe(0);
    gateway.write(".env", "");
  });

  test("on a terminal, an unpaired channel shows a link and a QR code that pair", async () => {
    const telegram = await closing(startTelegramSimulator());
    gateway.configure(withEcho({ channels: { fresh: telegram.channelConfig } }));
    const run = shell(gateway, "exec coffer start", { terminal: true });
    await expect.poll(run.output).toMatch(/#ticket=[\s\S]*t\.me\/\w+\?start=\w+[\s\S]*█▀/);
    telegram.say(owner, `/start ${/\?start=(\w+)/.exec(run.output())?.[1]}`);
    await expect.poll(() => texts(telegram)).toHaveLength(1);
    run.type("\x03");
    expect(await run.ended).toBe(0);
    expect(run.output()).toMatch(/INFO: Stopping/);
  });

  test("the webhook listener serves hooks and nothing else", async () => {
    const seatalk = await closing(startSeaTalkSimulator({ mode: "callback" }));
    gateway.configure(withEcho({ channels: { work: seatalk.channelConfig } }));
    await gateway.start();
    const hook = gateway.webhookUrl("work");
    seatalk.setWebhookUrl(hook);
    seatalk.say(owner, (await gateway.json<{ code: string }>("pair", "work")).code);
    await expect.poll(() => seatalk.messages()).toHaveLength(1);
    for (const path of ["/", "/healthz", "/api/status", "/hooks/work"]) {
      expect((await fetch(new URL(path, hook))).status).toBe(404);
    }
    await gateway.stop();
  });
});

describe("on a server", () => {
  test("a second gateway on the home is refused, and one on another home stands by", async () => {
    const postgres = await closing(startTestPostgres());
    const env = {
      COFFER_DATABASE_URL: await postgres.createDatabase(),
      COFFER_ADMIN_TOKEN: "one-token-for-both-homes",
    };
    const config = withEcho({ channels: { home: { type: "probe" } } });
    const [first, second] = [scratchGateway({ config, env }), scratchGateway({ config, env })] as const;
    await first.start();
    expect(failure(await first.run(["start"]))).toMatch(/already running/);
    await second.json("pair", "home");
    await second.start();
    expect(await second.json("status")).toMatchObject({ channels: { 0: { state: "standby" } } });
    await expect.poll(() => first.json("audit")).toMatchObject([{ event_type: "CHANNEL_PAIRING_ISSUED" }]);
    expect(["data", "admin-token"].filter((name) => existsSync(join(first.home, name)))).toEqual([]);
  });

  test("SIGTERM ends a start that is still waiting for it", async () => {
    const silent = createServer().listen(0, "127.0.0.1");
    onTestFinished(() => void silent.close());
    await once(silent, "listening");
    const database = `postgres://127.0.0.1:${(silent.address() as AddressInfo).port}/coffer`;
    const start = scratchGateway({ config: withEcho({ database }) }).spawn(["start"]);
    const [socket] = await once(silent, "connection");
    socket.on("error", () => {}).resume();
    start.child.kill("SIGTERM");
    expect(await start.ended).toEqual({ code: 0, stdout: "", stderr: "" });
  });

  test("one that does not answer is reported without its password", async () => {
    const { port } = await bystander();
    const database = `postgres://coffer:s3cret%2Dword@127.0.0.1:${port}/coffer`;
    const stderr = failure(await scratchGateway({ config: withEcho({ database }) }).run(["start"]));
    expect(stderr).toMatch(/database|Postgres/);
    expect(stderr).not.toMatch(/s3cret/);
  });
});
