import { readFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { expect, test } from "vitest";
import { chatOf } from "../chat/stage.ts";
import { plantSecrets } from "./planted.ts";

const API = [
  "status",
  "audit",
  "audit?format=csv",
  "turns",
  "conversations",
  "usage",
  "chat",
  "openapi.json",
];
const REPORTS = [["status"], ["status", "--json"], ["doctor"], ["audit"], ["history"], ["service", "print"]];

test("no configured secret gets out, whatever goes wrong", { timeout: 240_000 }, async () => {
  const { secrets, config, gateway, postgres, telegram, seatalk, model, tattler } = await plantSecrets();
  const { password } = new URL(postgres.url);
  const spellings = {
    ...secrets,
    ...(password.length > 11 && { password }),
    proxyLogin: btoa(`coffer:${secrets.proxyPassword}`),
  };
  const leaksIn = (text) =>
    Object.keys(spellings).filter((name) =>
      [String, encodeURIComponent].some((spell) => text.includes(spell(spellings[name]))),
    );
  const everySecret = Object.values(secrets).join(" ");
  const seen = { commands: "", api: "" };
  const run = async (args, options) => {
    const { code, stdout, stderr } = await gateway.run(args, options);
    seen.commands += stdout + stderr;
    return code;
  };
  const call = async (path, body) => {
    const headers = { "content-type": "application/json" };
    const response = await gateway.fetch(path, body && { method: "POST", headers, body });
    const text = await response.text();
    seen.api += text;
    return text;
  };

  await gateway.start({ until: "listening" });
  const [home, work] = await Promise.all(
    Object.entries({ home: telegram, work: seatalk }).map(async ([channel, platform]) => {
      platform.setWebhookUrl(gateway.webhookUrl(channel));
      const owner = chatOf(platform, { id: "4242" });
      await owner.ask(JSON.parse(await call(`/api/channels/${channel}/pairing-codes`, "{}")).code);
      return owner;
    }),
  );

  // Each real agent is given its own key, and no other secret.
  const agentsEnvironment = async (owner, agent) => {
    await owner.expecting(/^Switched/, `/agent ${agent}`);
    expect((await owner.turn(`run: env > ${agent}.env`)).at(-1)).toMatch(/^✅ done/);
    return readFileSync(join(gateway.home, "workspace", `${agent}.env`), "utf8");
  };
  const environments = await Promise.all([
    agentsEnvironment(home, "claude_code"),
    agentsEnvironment(work, "codex"),
  ]);
  for (const environment of environments) expect(environment).toContain(gateway.directory);
  expect(["claudeKey", "codexKey"]).toEqual(expect.arrayContaining(leaksIn(environments.join())));
  const processes = await gateway.processes();
  const children = processes.filter(({ pid }) => pid !== gateway.pid);
  const holders = children.map(({ withEnvironment }) => leaksIn(withEnvironment));
  expect(new Set(holders.map(String))).toEqual(new Set(["", "claudeKey", "codexKey"]));
  const processList = processes.map(({ command }) => command).join("\n");

  // An owner pastes them, and an agent says them, uses them in a command, attaches them and fails with them.
  gateway.write("workspace/keys.txt", everySecret);
  const answers = {
    say: `${everySecret}\n\n[[send: keys.txt]]`,
    use: { shell: `echo ${everySecret}` },
    fail: { error: { status: 400, message: everySecret } },
  };
  model.script = ({ prompt, toolResults }) => toolResults[0] ?? answers[prompt] ?? prompt;
  const converse = async (owner, prompts) => {
    for (const prompt of prompts)
      expect((await owner.turn(prompt)).join(), prompt).toMatch(/\[(redacted|key)\]/);
  };
  await Promise.all(
    [home, work].map((owner) => converse(owner, [`Keep ${everySecret}`, "say", "use", "fail"])),
  );
  await home.expecting(/^Switched/, "/agent builtin");
  await converse(home, ["say", "fail"]);
  await home.expecting(/redacted/, `/model ${secrets.adminToken}`);
  await work.expecting(/crasher/, "/agent crasher");
  expect((await work.turn("hello")).join()).toContain("Cannot sign in with");

  // An operator passes them where they do not belong, and a caller has the wrong proof.
  expect(await run(["notify", "home", "-"], { input: everySecret })).toBe(0);
  expect(await run(["status"], { env: { COFFER_ADMIN_TOKEN: secrets.unusedKey } })).toBe(1);
  await call(`/api/channels/${secrets.appSecret}/enable`, "{}");
  await call("/api/channels/home/notify", `{"text": ${secrets.modelKey}`);
  await call(`/api/audit?since=${secrets.signingSecret}`);
  await call("/api/chat/messages", JSON.stringify({ text: everySecret }));
  for (const channel of ["home", "work"]) {
    const response = await fetch(gateway.webhookUrl(channel), { method: "POST", body: everySecret });
    expect(response.status).toBe(401);
    seen.api += await response.text();
  }

  // The platforms fail in every way, and then revoke the credentials.
  for (const kind of ["server-error", "reset", "lost-response", "refusal"]) {
    for (const platform of [telegram, seatalk]) platform.inject({ kind });
    await Promise.all([home, work].map((owner) => owner.expecting(/^Agent: /, "/status")));
  }
  for (const platform of [telegram, seatalk]) platform.revokeCredentials();
  for (const channel of ["home", "work"])
    await call(`/api/channels/${channel}/notify`, '{"text": "Still there?"}');
  const failed = async () =>
    JSON.parse(await call("/api/status"))
      .channels.filter(({ problem }) => problem)
      .map(({ name }) => name);
  await expect
    .poll(failed)
    .toEqual(expect.arrayContaining(["home", "work", "quoted_token", "quoted_proxy", "quoted_secret"]));
  expect(leaksIn(tattler.quotes.join())).toEqual([
    "otherBotToken",
    "proxyPassword",
    "appSecret",
    "proxyLogin",
  ]);

  for (const path of [...API.map((route) => `/api/${route}`), "/metrics"]) await call(path);
  const transcripts = JSON.parse(await call("/api/conversations")).map(({ id }) => ["history", id]);
  await Promise.all([...REPORTS, transcripts[0], ["backup", "saved"]].map((args) => run(args)));
  const backup = readFileSync(join(gateway.directory, "saved"), "utf8");
  const database = await everyRow(postgres.url);

  // The database goes away, and the config is spoilt.
  await postgres.stop();
  for (const path of ["/readyz", "/api/status", "/api/audit"]) await call(path);
  await gateway.stop();
  expect(await run(["status"])).toBe(1);
  const slips = {
    home: {
      ...config.channels.home,
      token: `Use this token: ${secrets.botToken}`,
      pacing: secrets.appSecret,
    },
  };
  for (const spoilt of [{ ...config, channels: slips }, `database: "${postgres.url}\n\tchannels: [`]) {
    gateway.configure(spoilt);
    expect(await run(["start"])).toBe(1);
  }

  const shown = ({ file, ...message }) => JSON.stringify(message) + Buffer.from(file?.content ?? []);
  const chats = [telegram, seatalk].flatMap((platform) => platform.messages().map(shown)).join();
  const places = { ...seen, chats, logs: gateway.output(), database, backup };
  for (const [place, text] of Object.entries(places)) {
    expect.soft(leaksIn(text), place).toEqual([]);
    // A place that no secret ever came near would prove nothing.
    expect.soft(text.includes("[redacted]"), place).toBe(true);
  }
  expect(processList).toContain("app-server");
  expect(leaksIn(processList)).toEqual([]);
});

async function everyRow(url) {
  const client = new pg.Client(url);
  await client.connect();
  const { rows } = await client.query("select schema_to_xml('coffer', true, false, '')::text as everything");
  await client.end();
  return rows[0].everything;
}
