// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the config's own variables
import { readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { testGateway } from "@coffer/testkit/gateway";
import { afterAll, describe, expect, test } from "vitest";
import * as z from "zod";
import { bystander, cli, failure, probePlugin, scratchGateway } from "./support.ts";

const TOKEN = "123456789:AAH8kQ2mZx7Lp0Vw3Ns5Tb9Yc1Rd4Fg6Hj8";

/** What a command says of this config. It is `usage`, which calls no platform should a mistake get through. */
async function refusal(config: string, env = {}) {
  const stderr = failure(await scratchGateway({ config, env: { BOT_TOKEN: TOKEN, ...env } }).run(["usage"]));
  expect(stderr).not.toContain(TOKEN.slice(10));
  return stderr;
}

describe("a mistake is reported with its place, its cause and no secret", () => {
  test("in channels and agents, all at once", async () => {
    const mistakes = [
      [`a: { type: telegram, tokn: "${TOKEN}" }`, /:2: channels\.a\.tokn: .*Did you mean "token"\?/],
      ["b: { type: probe, defaultAgent: codex }", /:3: channels\.b\.defaultAgent: .*"default_agent"\?/],
      ["c: { type: telegram }", /:4: channels\.c\.token: /],
      [
        "d: { type: probe, default_agent: codx }",
        /default_agent: unknown agent "codx"\. Did you mean "codex"\?/,
      ],
      ["e: { type: probe, default_agent: aux }", /"aux" is an auxiliary agent/],
      [`f: { type: telegram, token: "Use this token ${TOKEN} now" }`, /channels\.f\.token: .*token alone/],
      [`g: { type: "${TOKEN}" }`, /channels\.g\.type: unknown channel type\. Choose from: telegram/],
      [`h: { type: probe, "${TOKEN}": 1 }`, /channels\.h\.…: unknown key\./],
      ["Console: { type: probe }", /belongs to the console's chat/],
    ] as const;
    const stderr = await refusal(
      [
        "channels:",
        ...mistakes.map(([line]) => `  ${line}`),
        "agents: { codex: { type: codex }, aux: { type: codex, role: auxiliary }, x: { type: claude } }",
        `plugins: [${probePlugin}]`,
      ].join("\n"),
    );
    expect(stderr).toMatch(/The config has 10 mistakes:/);
    for (const [, message] of mistakes) expect(stderr).toMatch(message);
    expect(stderr).toMatch(/agents\.x\.type: .*Did you mean "claude_code"\?/);
  });

  test.for([
    [
      "an unknown key",
      "chanels: {}",
      /config\.yaml:1: chanels: unknown key "chanels"\. Did you mean "channels"\?/,
    ],
    ["an unset variable", "database: ${BOT_TOKN}", /BOT_TOKN is not set\. Did you mean BOT_TOKEN\?/],
    ["broken YAML beside a token", `token: "${TOKEN}\n`, /config\.yaml:\d: not valid YAML/],
    ["a key given twice", "admin: {}\nadmin: {}", /:2: .*given twice/],
    ["a bare variable in brackets", "plugins: [${BOT_TOKEN}]", /needs quotes/],
    ["an alias of itself", "admin: &a\n  port: *a", /earlier anchor/],
    ["a time without a unit", "processes:\n  idle_timeout: 30", /idle_timeout: .*such as 90s/],
    ["an unknown model key", "models:\n  m:\n    api: openai\n    modle: x", /models\.m\.modle: .*"model"\?/],
    ["too large a file", `#${"x".repeat(1024 * 1024)}`, /larger than 1 MiB/],
  ] as const)("%s", async ([, config, message]) => {
    expect(await refusal(config)).toMatch(message);
  });

  test("in the folders and hosts that agents may reach", async () => {
    const gateway = scratchGateway();
    const at = (path: string) => join(gateway.directory, path);
    for (const file of ["a/app/README", "b/App/README"]) gateway.write(at(file), "");
    gateway.write("workspace/clone/README", "");
    gateway.write("data/README", "");
    symlinkSync(gateway.home, at("link"));
    const repositories = ["a/app", "b/App", "gone", "a/app/README", "link", "link/workspace/clone"].map(at);
    gateway.write(
      "config.yaml",
      JSON.stringify({ repositories, sandbox: { read: ["~/", "datasets"], write: [at("link/data")] } }),
    );
    const stderr = failure(await gateway.run(["usage"]));
    expect(stderr).toMatch(/8 mistakes/);
    for (const message of [
      /repositories\.1: .*App and .*app would have the same name/,
      /repositories\.2: .*gone does not exist/,
      /repositories\.3: .*is a file/,
      /repositories\.4: .*would open Coffer's home/,
      /repositories\.5: .*already in the workspace/,
      /sandbox\.read\.0: .*your whole home directory/,
      /sandbox\.read\.1: write the whole path/,
      /sandbox\.write\.0: .*lies in Coffer's home/,
    ])
      expect(stderr).toMatch(message);
    expect(await refusal("sandbox:\n  hosts: [HTTPS://Example.com/, localhost:4873]")).toMatch(
      /^coffer: \S+ sandbox\.hosts\.1: expected a host with no port/,
    );
  });

  test("a file named config.yml is not passed over", async () => {
    const gateway = scratchGateway();
    gateway.write("config.yml", "agents: {}");
    expect(failure(await gateway.run(["usage"]))).toMatch(/config\.yml\. Rename it/);
  });

  test("a variable that stands for a key is named", async () => {
    const stderr = await refusal("agents: {}", { TELEGRAM_BOT_TOKEN: `Your token is ${TOKEN}` });
    expect(stderr).toMatch(/^coffer: TELEGRAM_BOT_TOKEN: /);
  });
});

describe("files as people save them", () => {
  const gateway = testGateway({ cli });
  afterAll(() => gateway.close());

  async function optionsOf(lines: string, encode = (text: string): string | Buffer => text, env = {}) {
    const config = `plugins:\n  - ${probePlugin}\nagents:\n  echo: { type: echo }\nmodels:\nchannels:\n  home:\n    type: Probe\n${lines}`;
    gateway.write("config.yaml", encode(config));
    // A database that fails at once spares these tests the making of an embedded one.
    const COFFER_DATABASE_URL = `postgres://127.0.0.1:${(await bystander()).port}/none`;
    const { stdout } = await gateway.run(["doctor", "--json"], { env: { ...env, COFFER_DATABASE_URL } });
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
      "    id:\u00a0${ID}\n\u00a0 \u00a0 size: ${SIZE}\n    loud: ${LOUD}\n    default_agent: ECHO\n    pacing:\n";
    expect(await optionsOf(lines, windows)).toEqual({ id: "0042", size: 12, loud: true });
  });

  test("a # in .env begins a comment only after a space, as in a shell", async () => {
    gateway.write(".env", "ID=pass#word # why\nexport NOTE=#1\n");
    expect(await optionsOf("    id: ${ID}\n    note: ${NOTE}\n")).toEqual({ id: "pass#word", note: "#1" });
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
