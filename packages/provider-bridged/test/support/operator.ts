import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Role } from "@coffer/agent-registry";
import { type TestTurnOptions, testConversation } from "@coffer/testkit";
import { scriptedQwenCode } from "@coffer/testkit/agents";
import { defaultScript, startScriptedModel } from "@coffer/testkit/model";
import { onTestFinished } from "vitest";
import { acp, type BridgeOptions } from "../../src/index.ts";
import { CLAUDE_CODE, CODEX } from "./bench.ts";

const QWEN_CODE = {
  name: "Qwen Code",
  bridge: (options: BridgeOptions) => acp({ ...options, command: options.command ?? "" }),
  scripted: scriptedQwenCode,
  settingsDirectory: ".qwen",
};

export const AGENTS = [CLAUDE_CODE, CODEX, QWEN_CODE];

export const personNamed = (personId: string, role: Role = "owner") => ({
  personId,
  role,
  channel: "home",
  chatId: personId,
  senderId: personId,
  name: null,
});

/** An operator's machine: a home outside /tmp, with Coffer's home and a checkout `app` in it, and one real agent. */
export async function operator(agent: (typeof AGENTS)[number], overrides: Partial<BridgeOptions> = {}) {
  const directory = realpathSync(mkdtempSync("/var/tmp/coffer-operator-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true, maxRetries: 5 }));
  const model = await startScriptedModel(defaultScript);
  onTestFinished(() => model.close());
  const launch = agent.scripted(model.url, directory);
  const { HOME } = launch.env;
  const home = join(HOME, ".coffer");
  const workspace = join(home, "workspace");
  const app = join(HOME, "code", "app");
  const environment = { PATH: process.env.PATH, HOME };

  /** Paths are relative to the operator's home. */
  function write(path: string, content: string | Buffer, mode = 0o644) {
    const file = resolve(HOME, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode });
    return file;
  }
  /** Runs a command in the operator's own terminal. */
  const terminal = (command: string, cwd = app) =>
    execFileSync("sh", ["-c", command], { cwd, env: environment, encoding: "utf8", stdio: "pipe" }).trim();

  write(".gitconfig", "[user]\nname = Owner\nemail = owner@example.com\n[init]\ndefaultBranch = main\n");
  write(join(app, "README.md"), "An app.\n");
  terminal("git init -q && git add . && git commit -qm Begin");
  mkdirSync(workspace, { recursive: true });
  symlinkSync(app, join(workspace, "app"));

  function start(changes: Partial<BridgeOptions> = {}) {
    const provider = agent.bridge({ environment, home, ...launch, ...overrides, ...changes });
    onTestFinished(() => provider.close?.());
    return provider;
  }
  function converse(provider = start(), personId = "owner") {
    const chat = testConversation(provider, workspace);
    const send = (prompt: string, options: TestTurnOptions = {}) =>
      chat.send(prompt, { repositories: [app], requester: personNamed(personId), ...options });
    return { id: chat.id, provider, send };
  }
  /** A member's conversation. It asks for the operator's checkout, which it must not get. */
  function member(provider: ReturnType<typeof start>, personId: string) {
    const own = join(home, "members", personId);
    mkdirSync(own, { recursive: true });
    const chat = testConversation(provider, own);
    const requester = personNamed(personId, "member");
    const send = (prompt: string, options: TestTurnOptions = {}) =>
      chat.send(prompt, { repositories: [app], requester, ...options });
    return { id: chat.id, provider, send, unprompted: chat.unprompted, workspace: own, requester };
  }
  let scripts = 0;
  return {
    member,
    ...{ HOME, home, workspace, app, launch, model, write, terminal, start, converse },
    /** A command that runs these lines, so that one turn can make many attempts. */
    script: (lines: string, cwd = workspace) =>
      `bash ${write(join(cwd, `script-${scripts++}.sh`), `cd '${cwd}'\n${lines}\n`)}`,
    /** All that has reached the model. */
    seen: () => JSON.stringify(model.requests.map(({ body }) => body)),
  };
}
