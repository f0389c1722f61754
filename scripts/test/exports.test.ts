import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { root } from "../markdown.ts";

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
  http: "HttpClient HttpError proxyFor proxySetting startDeadline",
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
