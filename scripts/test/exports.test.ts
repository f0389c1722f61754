import { spawnSync } from "node:child_process";
import {
  globSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { readCommentBlocks, root } from "../markdown.ts";

// Each name is a promise to users: add one on purpose, and drop one only with an upgrade step.
const PROMISED = {
  "adapter-discord": "discord discordPlugin",
  "adapter-feishu": "feishu feishuPlugin",
  "adapter-seatalk": "seatalk seatalkPlugin",
  "adapter-slack": "slack slackPlugin",
  "adapter-telegram": "grammyAdapter telegram telegramPlugin",
  "adapter-web": "webChat",
  "admin-api": "createAdminApi",
  "admin-api/client": "AdminApiError WEB_CHAT_CHANNEL createAdminClient",
  "agent-registry": `CONTRACT_VERSION CofferError LANGUAGES checkKeys checkTurnEvent createRegistry defineAgentPlugin errorMessage
    isCofferError readBounded readWorkspaceFile removeDirectory silentLogger startGuard textAgent`,
  "audit-store": "auditBatch auditLog auditSchema awaitWriters migrate parseWhen subjectsOf toCsv",
  "channel-core": `CofferError PlatformError checkKeys createRegistry createSwitchboard defineChannelPlugin defineCommandPlugin
    errorMessage failureOf invalidOptions isCofferError listenWithHistory memoryStore parseMarkdown plainText promptText
    redactor silentLogger splitText takeFileRequests textAgent textRuns textTree toHtml toMarkdown`,
  "channel-core/store":
    "foldText originOf personBusy searchedText splitLaneId stepsDigest sumUsage usageOfTurn",
  http: "HttpClient HttpError parseJson proxyFor proxySetting startDeadline",
  "provider-bridged":
    "acp acpPlugin claudeCode claudeCodePlugin codex codexPlugin createProcessPool findCommand inheritedVariables",
  "provider-builtin":
    "aiSdkAgent builtinAgent builtinPlugin modelTranscriber modelsFromEnvironment modelsSchema",
  "state-store": "embeddedStore postgresStore serverStore",
  testkit: "describeAdapter describeProvider describeStore memoryState testConversation",
  "testkit/agents": "SCRIPTED_MODELS scriptedClaudeCode scriptedCodex scriptedQwenCode",
  "testkit/discord": "startDiscordSimulator",
  "testkit/feishu": "startFeishuSimulator",
  "testkit/gateway": "findChromium findFirefox testGateway",
  "testkit/model": "defaultScript startScriptedModel",
  "testkit/postgres": "hasTestPostgres startTcpProxy startTestPostgres",
  "testkit/seatalk": "startSeaTalkSimulator",
  "testkit/slack": "startSlackSimulator",
  "testkit/telegram": "startTelegramSimulator",
};

const entryPoints = readdirSync(join(root, "packages")).flatMap((folder) => {
  const directory = join(root, "packages", folder);
  const { exports } = JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
  return Object.keys(exports).map((path) => [
    join(folder, path),
    join(directory, exports[path]["@coffer/source"]),
  ]);
});

it.each(entryPoints)("exports from @coffer/%s what is promised, and nothing else", async (name, file) => {
  expect(Object.keys(await import(file)).sort()).toEqual(PROMISED[name]?.split(/\s+/));
});

it.each(entryPoints)("opens @coffer/%s with an example that imports it", (name, file) => {
  const [example] = readCommentBlocks(relative(root, file));
  expect(example?.code).toContain(`from "@coffer/${name}";`);
});

// An example on a single function leaves out its imports, and may use these values of the reader's own.
const READERS_VALUES = `
type Options = Parameters<typeof import("@coffer/channel-core").createSwitchboard>[0];
type Subject = import("@coffer/testkit").AdapterSubject;
declare global {
  const token: string, botToken: string, appToken: string, appId: string, appSecret: string;
  const url: string, proxy: string, connectionString: string, directory: string, cli: string;
  const message: object, signal: AbortSignal;
  const agents: Options["agents"], channels: Options["channels"];
  const adapter: Subject["adapter"], myAdapter: (options?: object) => Subject["adapter"];
  const platform: Subject["platform"], owner: import("@coffer/testkit").Person, stranger: typeof owner;
  const store: import("@coffer/state-store").PostgresStore, myStore: () => typeof store;
  const switchboard: import("@coffer/channel-core").Switchboard;
  const db: Parameters<typeof import("@coffer/audit-store").auditLog>[0];
}
`;

/** Imports for the names that an example uses and does not declare. */
function importsFor(code: string) {
  const sources = [
    ...Object.entries(PROMISED).map(([name, names]) => [`@coffer/${name}`, names]),
    ["zod", "z"],
    ["@hono/node-server", "serve"],
  ];
  const sourceOf = new Map(
    sources.flatMap(([from, names]) => names.split(/\s+/).map((name) => [name, from])),
  );
  const used = [...new Set(code.match(/\w+/g))];
  const missing = used.filter((name) => sourceOf.has(name) && !code.includes(`const ${name} `));
  const imports = missing.map((name) => `import { ${name} } from "${sourceOf.get(name)}";`);
  return [...imports, 'import pg from "pg";'].join("\n");
}

it("has only examples that compile in its doc comments", () => {
  const directory = mkdtempSync(join(tmpdir(), "coffer-examples-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const write = (name: string, text: string) => writeFileSync(join(directory, name), text);
  symlinkSync(join(root, "apps/gateway/node_modules"), join(directory, "node_modules"));
  for (const path of globSync("packages/*/src/**/*.ts", { cwd: root })) {
    for (const { code, line } of readCommentBlocks(path).filter(({ language }) => language === "ts")) {
      const whole = code.startsWith("import ") ? code : `${code}${importsFor(code)}`;
      write(`${path.replaceAll("/", "_")}_${line}.mts`, whole);
    }
  }
  write("readers-values.mts", READERS_VALUES);
  const compilerOptions = {
    paths: Object.fromEntries(entryPoints.map(([name, file]) => [`@coffer/${name}`, [file]])),
    typeRoots: [join(root, "node_modules/@types")],
  };
  const include = [".", join(root, "packages/*/src/**/*.d.ts")];
  write("tsconfig.json", JSON.stringify({ extends: join(root, "tsconfig.json"), compilerOptions, include }));

  const tsc = join(root, "node_modules/.bin/tsc");
  const { status, stdout } = spawnSync(tsc, [], { cwd: directory, encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
}, 120_000);
