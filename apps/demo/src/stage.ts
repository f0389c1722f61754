import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { ChatPlatform } from "@coffer/testkit";
import { scriptedClaudeCode, scriptedCodex } from "@coffer/testkit/agents";
import { type TestGateway, testGateway } from "@coffer/testkit/gateway";
import { type ScriptedModel, startScriptedModel } from "@coffer/testkit/model";
import { startSeaTalkSimulator } from "@coffer/testkit/seatalk";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { demoModel, NOTES } from "./model.ts";

const PATIENCE_MS = 60_000;

type Agent = "claude_code" | "codex";

/** One platform's half of the demo. */
export interface Side {
  readonly title: string;
  readonly channel: string;
  readonly platform: ChatPlatform;
  readonly firstAgent: Agent;
  readonly secondAgent: Agent;
  /** What `/model` is given, for the second agent. */
  readonly model: string;
}

/** The built gateway, in a throw-away home, and all that it talks to. */
export interface Stage {
  readonly gateway: TestGateway;
  readonly model: ScriptedModel;
  readonly sides: readonly Side[];
  /** The throw-away home directory of an agent's CLI. */
  homeOf(agent: Agent): string;
  until(what: string, condition: () => boolean): Promise<void>;
  close(): Promise<void>;
}

/** The gateway is configured, and not yet started. */
export async function setStage(signal: AbortSignal): Promise<Stage> {
  const [model, telegram, seatalk] = await Promise.all([
    startScriptedModel(demoModel),
    startTelegramSimulator(),
    startSeaTalkSimulator({ mode: "socket" }),
  ]);
  const sides: Side[] = [
    {
      title: "Telegram",
      channel: "telegram",
      platform: telegram,
      firstAgent: "claude_code",
      secondAgent: "codex",
      model: "gpt-5",
    },
    {
      title: "SeaTalk",
      channel: "seatalk",
      platform: seatalk,
      firstAgent: "codex",
      secondAgent: "claude_code",
      model: "haiku",
    },
  ];
  const gateway = testGateway({ cli: join(import.meta.dirname, "../../gateway/dist/cli.js") });
  const from = import.meta.dirname;
  const channelOf = ({ platform, firstAgent }: Side): object => ({
    ...platform.channelConfig,
    default_agent: firstAgent,
    pacing: false,
  });
  const agents = {
    claude_code: { type: "claude_code", ...scriptedClaudeCode(model.url, gateway.directory, { from }) },
    codex: { type: "codex", ...scriptedCodex(model.url, gateway.directory, { from }) },
  };
  gateway.configure({
    channels: Object.fromEntries(sides.map((side) => [side.channel, channelOf(side)])),
    agents,
  });
  gateway.write(`workspace/${NOTES.name}`, NOTES.text);

  return {
    gateway,
    model,
    sides,
    homeOf: (agent) => agents[agent].env.HOME,
    async until(what, condition) {
      for (const deadline = performance.now() + PATIENCE_MS; !condition(); ) {
        if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
        await sleep(10, undefined, { signal });
      }
    },
    async close() {
      try {
        // Its agents end before it does, so none is left to write into the home as that is removed.
        await gateway.stop();
      } catch {
        // It was not running.
      }
      await gateway.close();
      await Promise.all([model, telegram, seatalk].map((server) => server.close()));
    },
  };
}
