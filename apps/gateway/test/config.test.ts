// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the config's own variables
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { testGateway } from "@coffer/testkit/gateway";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { afterAll, describe, expect, test } from "vitest";
import * as z from "zod";
import { cli, failure, probePlugin, scratchGateway } from "./support.ts";

// Should a mistake ever be let through, the gateway starts against this and not against Telegram.
const simulator = await startTelegramSimulator();
afterAll(() => simulator.close());

const TOKEN = "123456789:AAH8kQ2mZx7Lp0Vw3Ns5Tb9Yc1Rd4Fg6Hj8";
const telegram = (lines: string) =>
  `agents: {}\nchannels:\n  home:\n    type: telegram\n${lines}\n    api_root: ${simulator.apiRoot}`;
const token = `    token: ${TOKEN}\n`;

describe("a mistake stops the start with its place, its cause and no secret", () => {
  test.for([
    [
      "an unknown key",
      "chanels: {}",
      /config\.yaml:1: chanels: unknown key "chanels"\. Did you mean "channels"\?/,
    ],
    [
      "an unknown option",
      telegram(`    tokn: ${TOKEN}`),
      /:5: channels\.home\.tokn: .*Did you mean "token"\?/,
    ],
    ["a shared key misspelt", telegram(`${token}    defaultAgent: a`), /Did you mean "default_agent"\?/],
    ["an unknown type", "agents:\n  a:\n    type: claude", /agents\.a\.type: .*Did you mean "claude_code"\?/],
    ["a missing option", telegram(""), /:3: channels\.home\.token: /],
    [
      "an unset variable",
      telegram("    token: ${BOT_TOKN}"),
      /BOT_TOKN is not set\. Did you mean BOT_TOKEN\?/,
    ],
    [
      "an unknown default agent",
      telegram(`${token}    default_agent: codx`).replace("{}", "{ codex: { type: codex } }"),
      /default_agent: unknown agent "codx"\. Did you mean "codex"\?/,
    ],
    [
      "an auxiliary default agent",
      telegram(`${token}    default_agent: a`).replace("{}", "{ a: { type: codex, role: auxiliary } }"),
      /"a" is an auxiliary agent/,
    ],
    [
      "a pasted message as the token",
      telegram(`    token: Use this token ${TOKEN} now`),
      /channels\.home\.token: /,
    ],
    [
      "a token as the type",
      `channels:\n  home:\n    type: ${TOKEN}`,
      /unknown channel type\. Choose from: telegram/,
    ],
    ["a token as a key", telegram(`    ${TOKEN}:`), /:5: channels\.home\.…: unknown key\./],
    ["broken YAML beside a token", telegram(`    token: "${TOKEN}\n`), /config\.yaml:\d: not valid YAML/],
    ["a tab", "admin:\n\tport: 1", /:2: not valid YAML: .*tabs/],
    ["a key given twice", "admin: {}\nadmin: {}", /:2: .*given twice/],
    ["a bare variable in brackets", "plugins: [${BOT_TOKEN}]", /needs quotes/],
    ["an alias of itself", "admin: &a\n  port: *a", /earlier anchor/],
    [
      "a time without a unit",
      "agents:\n  a:\n    type: codex\n    turn_timeout: 30",
      /turn_timeout: .*such as 90s/,
    ],
    ["an unknown model key", "models:\n  m:\n    api: openai\n    modle: x", /models\.m\.modle: .*"model"\?/],
    ["the console's name", telegram(token).replace("home", "Console"), /belongs to the console's chat/],
    ["a list for a file", "- channels", /config\.yaml: expected indented "key: value" lines/],
    [
      "two mistakes",
      "admin:\n  port: 70000\ndatabase: mysql://x",
      /2 mistakes:\n.*:3: database: .*\n.*:2: admin\.port/,
    ],
    ["too large a file", `#${"x".repeat(1024 * 1024)}`, /larger than 1 MiB/],
  ] as const)("%s", async ([, config, message]) => {
    const stderr = failure(await scratchGateway({ config, env: { BOT_TOKEN: TOKEN } }).run(["start"]));
    expect(stderr).toMatch(message);
    expect(stderr).not.toContain(TOKEN.slice(10));
  });

  test("a variable that stands for a key is named", async () => {
    const gateway = scratchGateway({
      config: "agents: {}",
      env: { TELEGRAM_BOT_TOKEN: "not-a-token-at-all", TELEGRAM_API_ROOT: simulator.apiRoot },
    });
    const stderr = failure(await gateway.run(["start"]));
    expect(stderr).toMatch(/^coffer: TELEGRAM_BOT_TOKEN: /);
    expect(stderr).not.toContain("not-a-token-at-all");
  });
});

describe("files as people save them", () => {
  const gateway = testGateway({ cli });
  afterAll(() => gateway.close());

  async function optionsOf(lines: string, encode = (text: string): string | Buffer => text, env = {}) {
    const config = `plugins:\n  - ${probePlugin}\nagents:\n  echo: { type: echo }\nmodels:\nchannels:\n  home:\n    type: Probe\n${lines}`;
    gateway.write("config.yaml", encode(config));
    const { stdout } = await gateway.run(["doctor", "--json"], { env });
    const checks: { subject: string; message: string }[] = JSON.parse(stdout);
    return JSON.parse(checks.find(({ subject }) => subject === "channel:home")?.message ?? stdout);
  }

  test("a BOM, CRLF, quotes, export and stray spaces change nothing", async () => {
    const windows = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    gateway.write(
      ".env",
      windows(`export ID = " 0042 "\nEMPTY= \n  # indented\n\n\tSIZE='12' # why\nLOUD=Yes\n`),
    );
    const lines =
      "    id: ${ID}\n    size: ${SIZE}\n    loud: ${LOUD}\n    default_agent: ECHO\n    pacing:\n";
    expect(await optionsOf(lines, windows)).toEqual({ id: "0042", size: 12, loud: true });
  });

  test("long ids and leading zeros are kept exactly, in UTF-16 too", async () => {
    const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
    const options = await optionsOf(
      "    id: 12345678901234567890123\n    note: 007\n    size: 1.50\n",
      utf16,
    );
    expect(options).toEqual({ id: "12345678901234567890123", note: "007", size: 1.5 });
  });

  test("a variable is only ever a value, and the environment wins over .env", async () => {
    gateway.write(".env", "NOTE=from the file\n");
    const NOTE = "a\n    loud: true # ${ID} $&";
    const options = await optionsOf("    note: ${NOTE}\n    id: ${UNSET:-none} $${KEPT}\n", undefined, {
      NOTE,
    });
    expect(options).toEqual({ note: NOTE, id: "none ${KEPT}" });
  });
});

test("the shipped JSON Schema takes a sound config and refuses a slip", () => {
  const schema = z.fromJSONSchema(JSON.parse(readFileSync(join(dirname(cli), "config.schema.json"), "utf8")));
  const config = (home: object) => ({
    admin: { port: "${PORT}" },
    channels: { home, work: { type: "seatalk", app_id: 1234, app_secret: "${SECRET}", pacing: false } },
    agents: { gemini: { type: "acp", command: "gemini", args: ["--acp"], turn_timeout: "2h" } },
    models: { fast: { api: "openai", model: "small" } },
  });
  expect(schema.safeParse(config({ type: "telegram", token: "${TOKEN}" })).error).toBeUndefined();
  expect(schema.safeParse(config({ type: "telegram", tokn: "${TOKEN}" })).success).toBe(false);
});
