import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { AgentProvider, ApprovalRequest, TurnEvent } from "@coffer/agent-registry";
import { testConversation } from "@coffer/testkit";
import { type ScriptedAgentOptions, scriptedClaudeCode, scriptedCodex } from "@coffer/testkit/agents";
import { defaultScript, type ModelAnswer, startScriptedModel } from "@coffer/testkit/model";
import { onTestFinished } from "vitest";
import { type BridgeOptions, claudeCode, codex } from "../../src/index.ts";

export const CLAUDE_CODE = {
  type: "claude_code",
  name: "Claude Code",
  bridge: claudeCode,
  scripted: scriptedClaudeCode,
  instructionsFile: "CLAUDE.md",
  settingsDirectory: ".claude",
};
export const CODEX = {
  type: "codex",
  name: "Codex",
  bridge: codex,
  scripted: scriptedCodex,
  instructionsFile: "AGENTS.md",
  settingsDirectory: ".codex",
};
export const CLIS = [CLAUDE_CODE, CODEX];

/** A PNG of one pixel. */
export const PICTURE = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);

export function scratchDirectory() {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "coffer-bridged-")));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true, maxRetries: 5 }));
  return directory;
}

/** A real CLI with a throw-away home, a scripted model, and a Coffer home with a workspace in it. */
export async function bench(
  cli: (typeof CLIS)[number],
  { scripted, ...overrides }: Partial<BridgeOptions> & { scripted?: ScriptedAgentOptions } = {},
) {
  const directory = scratchDirectory();
  const home = join(directory, "coffer (home)");
  const workspace = join(home, "workspace");
  mkdirSync(workspace, { recursive: true });
  const model = await startScriptedModel(defaultScript, {
    knowsModel: (name) => !/^no-such|^--|;/.test(name),
  });
  onTestFinished(() => model.close());
  const launch = cli.scripted(model.url, directory, scripted);
  const options = { environment: { PATH: process.env.PATH }, home, ...launch, ...overrides };

  /** Another instance, as after a restart. */
  function start(changes: Partial<BridgeOptions> = {}) {
    const provider = cli.bridge({ ...options, ...changes });
    onTestFinished(() => provider.close?.());
    return provider;
  }
  const provider = start();
  const chat = testConversation(provider, workspace);

  return {
    directory,
    home,
    workspace,
    model,
    options,
    provider,
    chat,
    start,
    /** The owner's own settings for this CLI. */
    settings: join(launch.env.HOME, cli.settingsDirectory),
    converse: (other = provider) => testConversation(other, workspace),
    async restart(changes?: Partial<BridgeOptions>) {
      await chat.provider.close?.();
      chat.provider = start(changes);
    },
    /** Paths are relative to the workspace. */
    write(path: string, content: string | Buffer) {
      const file = resolve(workspace, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
      return file;
    },
    read: (path: string) => readFileSync(resolve(workspace, path), "utf8"),
    /** Has the model give these answers next, and then go on as before. */
    answers(...queue: ModelAnswer[]) {
      model.script = (request) => queue.shift() ?? defaultScript(request);
    },
    /** All that has reached the model. */
    seen: () => JSON.stringify(model.requests.map(({ body }) => body)),
  };
}

/** An owner who gives the same verdict on everything, and keeps the requests. */
export function ownerWho(verdict: "allows" | "denies") {
  const asked: ApprovalRequest[] = [];
  return {
    asked,
    async approve(request: ApprovalRequest) {
      asked.push(request);
      return verdict === "allows";
    },
  };
}

/** The code of the error that a new conversation's first turn fails with. */
export async function failureCode(provider: AgentProvider, workspace: string, prompt: string) {
  let code: unknown;
  const run: AgentProvider["run"] = async function* (request) {
    try {
      yield* provider.run(request);
    } catch (error) {
      code = Object(error).code;
    }
  };
  await testConversation({ run }, workspace).send(prompt);
  return code;
}

export const ofType = <Type extends TurnEvent["type"]>(events: readonly TurnEvent[], type: Type) =>
  events.filter((event): event is Extract<TurnEvent, { type: Type }> => event.type === type);

export const tool = (name: string, input: unknown) => `tool: ${name} ${JSON.stringify(input)}`;

/** A command that ends once the file `name` exists in the workspace. */
export const waitsFor = (name: string) => `until [ -e ${name} ]; do sleep 0.05; done`;
