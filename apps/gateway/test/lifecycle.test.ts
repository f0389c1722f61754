import { symlinkSync } from "node:fs";
import { join } from "node:path";
import type { Status } from "@coffer/admin-api/client";
import { scriptedClaudeCode } from "@coffer/testkit/agents";
import { testGateway } from "@coffer/testkit/gateway";
import { startScriptedModel } from "@coffer/testkit/model";
import { startSeaTalkSimulator } from "@coffer/testkit/seatalk";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { afterAll, describe, expect, test } from "vitest";
import {
  bystander,
  cli,
  closing,
  converse,
  failure,
  owner,
  pairOwner,
  shell,
  texts,
  withEcho,
} from "./support.ts";

describe("on the embedded database", () => {
  const gateway = testGateway({ cli });
  afterAll(() => gateway.close());

  test("with nothing configured it serves, and says what to add", async () => {
    await gateway.start({ env: { PATH: join(gateway.directory, "bin") } });
    await expect.poll(gateway.output).toMatch(/No chat app is connected[\s\S]*There is no agent/);
    expect((await gateway.fetch("/api/chat")).status).toBe(200);
    expect((await fetch(`${gateway.adminUrl}/api/status`)).status).toBe(401);
  });

  test("the console's chat is signed in to, not paired", async () => {
    expect(failure(await gateway.run(["pair", "console"]))).toContain("run: coffer console");
  });

  test("away from a terminal, as under nohup, it outlives a hang-up", async () => {
    process.kill(gateway.pid, "SIGHUP");
    expect(await gateway.json("status")).toMatchObject({ gateway: { pid: gateway.pid } });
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
    expect((await gateway.run(["usage", "--channel", "console"])).stdout).toBe("No turn matches.\n");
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
    const [alias] = /alias coffer=.*'/.exec(run.output()) ?? [];
    const other = shell(gateway, `rm bin/coffer\n${alias}\ncoffer status`);
    expect(await other.ended).toBe(0);
    expect(other.output()).toContain("Coffer is running");
    run.type("\x03");
    expect(await run.ended).toBe(0);
    expect(run.output()).toMatch(/INFO: Stopping/);
  });

  test("on a terminal with no chat app, the link leads to the console's chat", async () => {
    gateway.configure(withEcho());
    const run = shell(gateway, "exec coffer start", { terminal: true });
    await expect.poll(run.output).toMatch(/#ticket=[\w-]+&to=chat\s/);
    run.type("\x03");
    expect(await run.ended).toBe(0);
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
    const unsigned = await fetch(hook, { method: "POST", body: "{}" });
    expect([unsigned.status, unsigned.headers.get("keep-alive")]).toEqual([401, "timeout=150"]);
    await gateway.stop();
  });
});
