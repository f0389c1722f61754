import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { scriptedQwenCode } from "@coffer/testkit/agents";
import { startTelegramSimulator, type TelegramSimulator } from "@coffer/testkit/telegram";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { bystander, cli, failure, owner, probePlugin, scratchGateway, shell, withEcho } from "./support.ts";

let telegram: TelegramSimulator;
beforeAll(async () => {
  telegram = await startTelegramSimulator({ privacyMode: true });
});
afterAll(() => telegram.close());

const wrongToken = () => `${telegram.token.slice(0, -4)}XXXX`;

describe("init", () => {
  test("asks until the token works, writes the config, waits for the owner, and satisfies doctor", async () => {
    const config = `# Mine.\nplugins: [${probePlugin}]\nagents:\n  echo: { type: echo }\n`;
    const gateway = scratchGateway({ config, env: { TELEGRAM_API_ROOT: telegram.apiRoot } });
    const run = shell(gateway, "exec coffer init", { terminal: true });
    const answer = async (question: RegExp, keys: string) => {
      await expect.poll(run.output).toMatch(question);
      run.type(keys);
    };
    await answer(/Which chat app\?[\s\S]*SeaTalk/, "\r");
    await answer(/Found the agent echo[\s\S]*Bot token/, `${wrongToken()}\r`);
    await answer(/■[\s\S]*Bot token/, ` ${telegram.token} \r`);
    await expect.poll(run.output).toMatch(/Waiting for the code/);
    telegram.say(owner, `/start ${/\?start=(\w+)/.exec(run.output())?.[1]}`);
    expect(await run.ended).toBe(0);
    expect(run.output()).toContain("Paired with Owner");
    expect(run.output()).not.toContain(telegram.token);

    const read = (name: string) => readFileSync(join(gateway.home, name), "utf8");
    expect(read("config.yaml")).toMatch(/^# Mine\.[\s\S]*token: \$\{TELEGRAM_BOT_TOKEN\}/);
    expect(read(".env")).toContain(`TELEGRAM_BOT_TOKEN=${telegram.token}\n`);
    expect(statSync(join(gateway.home, ".env")).mode & 0o777).toBe(0o600);
    const checks = await gateway.json<{ level: string; message: string }[]>("doctor");
    expect(checks.filter(({ level }) => level !== "ok")).toMatchObject([
      { message: expect.stringMatching(/privacy/i) },
    ]);
  });

  test("without a terminal it takes what is set, and writes nothing until that works", async () => {
    const kept = `plugins: [ ${probePlugin} ]\nmodels:\nagents:\n  echo:\n    type: echo\n    env: { ID: 0012 }\n`;
    const gateway = scratchGateway({ config: kept, env: { TELEGRAM_API_ROOT: telegram.apiRoot } });
    const init = (env: Record<string, string>, ...args: string[]) =>
      gateway.run(["init", "--platform", "telegram", "--no-pair", ...args], { env });
    expect(await init({})).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Set TELEGRAM_BOT_TOKEN"),
    });
    expect(await init({ TELEGRAM_BOT_TOKEN: wrongToken() })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/token.*Correct TELEGRAM_BOT_TOKEN/s),
    });
    expect(existsSync(join(gateway.home, ".env"))).toBe(false);

    expect((await init({ TELEGRAM_BOT_TOKEN: telegram.token })).code).toBe(0);
    expect((await init({})).stderr).toMatch(/already a channel named telegram/);
    expect((await init({ SPARE_TELEGRAM_BOT_TOKEN: telegram.token }, "--name", "spare")).code).toBe(0);
    expect(readFileSync(join(gateway.home, "config.yaml"), "utf8")).toContain(kept);
    expect(readFileSync(join(gateway.home, ".env"), "utf8").match(/^\w+TOKEN/gm)).toEqual([
      "TELEGRAM_BOT_TOKEN",
      "SPARE_TELEGRAM_BOT_TOKEN",
    ]);
  });

  test("takes a platform's questions and links from its plugin", async () => {
    const gateway = scratchGateway({ config: withEcho() });
    const init = (env: Record<string, string>, ...args: string[]) =>
      gateway.run(["init", "--no-pair", ...args], { env });
    const [unnamed, misspelt, unanswered] = await Promise.all([
      init({}),
      init({}, "--platform", "prob"),
      init({}, "--platform", "probe"),
    ]);
    expect(unnamed.stderr).toMatch(/Give --platform and one of: telegram, seatalk, .*probe\./);
    expect(misspelt.stderr).toMatch(/Did you mean "probe"/);
    expect(unanswered.stdout).toContain("https://probe.example/new");
    expect(unanswered.stderr).toContain("Set PROBE_ID");

    const { stdout } = await init({ PROBE_ID: "77" }, "--platform", "Probe");
    expect(stdout).toContain("https://probe.example/invite/77");
    expect(readFileSync(join(gateway.home, "config.yaml"), "utf8")).toMatch(/\$\{PROBE_ID\}/);
  });
});

test("doctor names each fault with its remedy", async () => {
  const { port } = await bystander();
  const gateway = scratchGateway({
    config: {
      admin: { port },
      webhooks: { port },
      triggers: { ci: { channel: "home", secret: "a-trigger-secret", prompt: "Why?" } },
      database: `postgres://127.0.0.1:${port}/coffer`,
      channels: { home: { ...telegram.channelConfig, token: wrongToken() } },
      agents: { claude_code: { type: "claude_code", command: "no-such-claude" } },
    },
  });
  gateway.write(".env", "", 0o644);
  const { code, stdout, stderr } = await gateway.run(["doctor"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^! home .*chmod 600 .*\.env$/m);
  expect(stdout).toMatch(/^✗ admin .*already in use/m);
  expect(stdout).toMatch(/^✗ channel:home .*BotFather/m);
  expect(stdout).toMatch(/^✗ agent:claude_code .*no-such-claude/m);
  expect(stdout).not.toContain(wrongToken());
  expect(stderr).toBe(
    "coffer: 5 checks failed: admin, webhooks, database, channel:home, agent:claude_code.\n",
  );
});

test("doctor and start say each agent's version, payer and sandbox, or what it lacks", async () => {
  const qwen = { type: "acp", ...scriptedQwenCode("http://127.0.0.1", scratchGateway().directory) };
  const bare = { ...qwen, env: { ...qwen.env, PATH: "/nowhere" } };
  const gateway = scratchGateway({
    config: { agents: { refused: bare, free: { ...bare, unconfined: true } } },
  });
  const checks = JSON.parse((await gateway.run(["doctor", "--json"])).stdout);
  await gateway.start();
  for (const [subject, level, message] of [
    ["agent:refused", "error", /has no sandbox here.*unconfined: true/],
    ["agent:free", "ok", /Version 0\.24\.4\. Paid for by the key in OPENAI_API_KEY.* Its sandbox is off\./],
  ] as const) {
    expect(checks).toContainEqual({ subject, level, message: expect.stringMatching(message) });
    await expect.poll(gateway.output).toMatch(message);
  }
});

describe("service", () => {
  const mac = process.platform === "darwin";

  /** A home whose service manager is a script that notes its calls. */
  function withStandIn(ending: string) {
    const gateway = scratchGateway({ config: withEcho(), env: { TELEGRAM_BOT_TOKEN: telegram.token } });
    const calls = join(gateway.directory, "calls");
    const program = join(gateway.directory, "bin", mac ? "launchctl" : "systemctl");
    gateway.write(program, `#!/bin/sh\necho "$@" >> '${calls}'\n${ending}\n`, 0o755);
    const file = mac ? "Library/LaunchAgents/coffer.gateway.plist" : ".config/systemd/user/coffer.service";
    return { gateway, file: join(gateway.directory, file), calls: () => readFileSync(calls, "utf8") };
  }

  test("installs and uninstalls, with the shell's secrets moved to .env", async () => {
    const { gateway, file, calls } = withStandIn("");
    expect((await gateway.run(["service"], { env: { CODEX_HOME: "/srv/100% <mine>" } })).code).toBe(0);
    const definition = readFileSync(file, "utf8");
    expect(definition).toContain(cli);
    expect(definition).toContain(mac ? "100% &#60;mine&#62;" : 'Environment="CODEX_HOME=/srv/100%% <mine>"');
    expect(definition).not.toContain(telegram.token);
    expect(readFileSync(join(gateway.home, ".env"), "utf8")).toContain(telegram.token);
    expect(calls()).toMatch(
      mac ? /bootstrap/ : /daemon-reload\n--user enable coffer.service\n--user restart/,
    );

    expect((await gateway.run(["service", "uninstall"])).code).toBe(0);
    expect(existsSync(file)).toBe(false);
  });

  test("carries what the shell gives the agents, and keeps it out of the definition", async () => {
    const { gateway, file } = withStandIn("");
    const seen = join(gateway.directory, "seen");
    const command = gateway.write(
      join(gateway.directory, "bin/claude"),
      `#!/bin/sh\nenv > '${seen}'\n`,
      0o755,
    );
    gateway.configure({ agents: { claude_code: { type: "claude_code", command } }, channels: {} });
    const carried = {
      CLAUDE_CODE_OAUTH_TOKEN: "planted-login",
      CLAUDE_CODE_USE_BEDROCK: "1",
      AWS_SECRET_ACCESS_KEY: "planted # 'cloud'",
      SSH_AUTH_SOCK: "/run/agent.sock",
    };
    const { stdout } = await gateway.run(["service"], { env: { ...carried, NPM_TOKEN: "planted-other" } });
    for (const name of Object.keys(carried)) expect(stdout).toContain(name);
    expect(stdout + readFileSync(file, "utf8")).not.toMatch(/planted|NPM_TOKEN/);
    expect(readFileSync(file, "utf8")).toContain("COFFER_SERVICE");

    await gateway.start({ env: { COFFER_SERVICE: "1" } });
    await expect.poll(gateway.output).toContain("The agent claude_code is unavailable");
    for (const [name, value] of Object.entries(carried))
      expect(readFileSync(seen, "utf8")).toContain(`${name}=${value}\n`);
  });

  test("a manager that refuses is quoted, and nothing stays installed", async () => {
    const { gateway, file } = withStandIn("echo 'Failed to connect to bus' >&2; exit 1");
    expect(await gateway.run(["service"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Failed to connect to bus"),
    });
    expect(existsSync(file)).toBe(false);
  });
});

test("--help lists every command, and touches no file", async () => {
  const gateway = scratchGateway();
  const { code, stdout } = await gateway.run(["--help"]);
  expect(code).toBe(0);
  const commands =
    "init start doctor service pair unpair enable disable notify status console audit history usage backup restore";
  for (const name of commands.split(" ")) expect(stdout).toMatch(new RegExp(`^  ${name} `, "m"));
  expect(existsSync(gateway.home)).toBe(false);
  expect(failure(await gateway.run(["status"], { env: { COFFER_HOME: cli } }))).toMatch(
    /Cannot use .* as Coffer's home/,
  );
});
