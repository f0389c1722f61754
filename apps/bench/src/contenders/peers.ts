import { join } from "node:path";
import type { SlackSimulator } from "@coffer/testkit/slack";
import type { TelegramSimulator } from "@coffer/testkit/telegram";
import { startEchoModel } from "../rig/echo-model.ts";
import type { Lab } from "../rig/lab.ts";
import { PEERS } from "../rig/paths.ts";
import { type Child, type Command, startChild } from "../rig/processes.ts";
import { type Bot, type Contender, SETTLE_MS, type Setup } from "./contender.ts";

export const grammy: Contender = (lab, telegram, setup) =>
  scriptedPeer(lab, setup, "grammy.js", telegramVariables(telegram));

/** `queue` is what its docs advise where a message must not be dropped; `drop` is its default. */
export function chatSdk(strategy: "queue" | "drop"): Contender {
  return async (lab, telegram, setup) => {
    const env = { CONCURRENCY: strategy, DATABASE_URL: await lab.createDatabase() };
    return scriptedPeer(lab, setup, "chat-sdk.js", { ...env, ...telegramVariables(telegram) });
  };
}

/** With `queue`, some messages of a burst in one chat were never answered, which fails a trial. */
export const chatSdkOnSlack: Contender<Bot, Setup, SlackSimulator> = async (lab, slack, setup) => {
  const { botToken: BOT_TOKEN, appToken: APP_TOKEN, apiRoot: API_ROOT } = slack.adapterOptions;
  const env = { CONCURRENCY: "concurrent", DATABASE_URL: await lab.createDatabase() };
  return scriptedPeer(lab, setup, "chat-sdk.js", { ...env, BOT_TOKEN, APP_TOKEN, API_ROOT });
};

function telegramVariables({ token, apiRoot }: TelegramSimulator): Command["env"] {
  return { BOT_TOKEN: token, API_ROOT: apiRoot };
}

async function scriptedPeer(
  lab: Lab,
  { agent, thinkMs = 0 }: Setup,
  script: string,
  env: Command["env"],
): Promise<Bot> {
  const home = lab.scratchDirectory();
  const model = agent === "model" ? await startEchoModel(lab, thinkMs) : undefined;
  return peerProcess(lab, SETTLE_MS, {
    command: process.execPath,
    args: [join(PEERS, script)],
    cwd: home,
    env: {
      HOME: home,
      NODE_ENV: "production",
      MODEL_URL: model && `${model.url}/v1`,
      THINK_MS: `${thinkMs}`,
      ...env,
    },
  });
}

/** A bot that is one command, answers anyone and sends no summaries. */
export function peerProcess(lab: Lab, settleMs: number, command: Command): Bot {
  let child: Child | undefined;
  return {
    summarises: false,
    settleMs,
    get pid() {
      return Number(child?.pid);
    },
    output: () => child?.output() ?? "",
    async start() {
      child = startChild(lab, command);
    },
    async stop() {
      child?.process.kill("SIGTERM");
      await child?.ended;
    },
    kill: async () => child?.kill(),
  };
}
