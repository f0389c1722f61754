import { randomInt, randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startEchoModel } from "../rig/echo-model.ts";
import { OPENCLAW } from "../rig/paths.ts";
import type { Contender } from "./contender.ts";
import { peerProcess } from "./peers.ts";

// It gives back over a quarter of its memory in the first two minutes.
const SETTLE_MS = 120_000;

/** It has no agent but its own loop, so it always calls the scripted model. */
export const openclaw: Contender = async (lab, telegram, { thinkMs }) => {
  const home = lab.scratchDirectory();
  const model = await startEchoModel(lab, thinkMs);
  const config = {
    gateway: {
      mode: "local",
      bind: "loopback",
      port: randomInt(15_000, 32_000),
      auth: { mode: "token", token: randomUUID() },
    },
    channels: {
      telegram: {
        enabled: true,
        botToken: telegram.token,
        apiRoot: telegram.apiRoot,
        dmPolicy: "open",
        allowFrom: ["*"],
        streaming: { mode: "off" },
      },
    },
    models: {
      catalogRefresh: { enabled: false },
      providers: {
        local: {
          baseUrl: `${model.url}/v1`,
          apiKey: "dummy",
          api: "openai-completions",
          models: [{ id: "scripted", name: "scripted", contextWindow: 200_000, maxTokens: 4096 }],
        },
      },
    },
    agents: {
      defaults: { model: { primary: "local/scripted" }, skipBootstrap: true, heartbeat: { every: "0m" } },
    },
    // By default it waits 300 ms for more messages, and gives all private chats one conversation.
    messages: { inbound: { debounceMs: 0 } },
    session: { dmScope: "per-channel-peer" },
    update: { checkOnStart: false },
    telemetry: { enabled: false },
    discovery: { mdns: { mode: "off" } },
    plugins: { deny: ["bonjour", "anthropic"] },
    logging: { file: join(home, "openclaw.log") },
  };
  for (const folder of [".openclaw", "tmp"]) mkdirSync(join(home, folder));
  writeFileSync(join(home, ".openclaw/openclaw.json"), JSON.stringify(config));
  return peerProcess(lab, SETTLE_MS, {
    command: process.execPath,
    args: [join(OPENCLAW, "node_modules/openclaw/openclaw.mjs"), "gateway", "run"],
    cwd: home,
    env: {
      HOME: home,
      TMPDIR: join(home, "tmp"),
      DO_NOT_TRACK: "1",
      OPENCLAW_NO_AUTO_UPDATE: "1",
      OPENCLAW_DISABLE_BONJOUR: "1",
      OPENCLAW_NO_RESPAWN: "1",
    },
  });
};
