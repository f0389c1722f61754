import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ChatPlatform } from "@coffer/testkit";
import { type TestGateway, testGateway } from "@coffer/testkit/gateway";
import { startEchoModel } from "../rig/echo-model.ts";
import type { Lab } from "../rig/lab.ts";
import { ECHO_PLUGIN } from "../rig/paths.ts";
import { type Bot, type Contender, SETTLE_MS, type Setup } from "./contender.ts";

export const CHANNEL = "bench";
const PAIRED_AT_ONCE = 50;

export interface CofferSetup extends Setup {
  /** A URL, or `embedded`. Left out, a new database on the run's server. */
  readonly database?: string;
  /** Replaces top-level keys of the config. The agent under the key `main` is the default. */
  readonly config?: object;
}

export interface CofferBot extends Bot {
  readonly gateway: TestGateway;
  /** Calls the admin API, and rejects unless it succeeds. A body makes it a POST. */
  api(path: string, body?: object): Promise<Response>;
}

/** The built gateway with its defaults, but for pacing: no peer holds back for a platform's rate limits. */
export const coffer: Contender<CofferBot, CofferSetup, ChatPlatform> = async (lab, platform, setup) => {
  const config = {
    database: setup.database === "embedded" ? undefined : (setup.database ?? (await lab.createDatabase())),
    channels: { [CHANNEL]: { ...platform.channelConfig, pacing: false, default_agent: "main" } },
    ...(await agentConfig(lab, setup)),
    ...setup.config,
  };
  const profiles = lab.settings.nodeFlags.length > 0 && join(lab.settings.outDirectory, "profiles", lab.name);
  const node = profiles ? flaggedNode(lab, profiles) : undefined;
  const gateway = await lab.own(testGateway({ cli: lab.settings.gateway, config, node }));
  let running = false;

  async function stop(signal: NodeJS.Signals): Promise<void> {
    if (!running) return;
    running = false;
    const { stdout, stderr } = await gateway.stop(signal);
    if (profiles) appendFileSync(join(profiles, "output.log"), stdout + stderr);
  }

  async function api(path: string, body?: object): Promise<Response> {
    const post = { method: "POST", headers: { "content-type": "application/json" } };
    const response = await gateway.fetch(path, body && { ...post, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response;
  }

  // In good order, since Node writes a profile only then.
  lab.defer(() => stop("SIGTERM"));
  return {
    gateway,
    api,
    summarises: true,
    settleMs: SETTLE_MS,
    get pid() {
      return gateway.pid;
    },
    output: () => gateway.output(),
    async start() {
      await gateway.start({ until: "listening" });
      running = true;
    },
    async admit(owners, traffic) {
      const waiting = owners.values();
      const pairNext = async (): Promise<void> => {
        for (const owner of waiting) {
          const response = await api(`/api/channels/${CHANNEL}/pairing-codes`, { add: true });
          const { code } = (await response.json()) as { code: string };
          await traffic.command(owner, code, /^Paired/);
        }
      };
      await Promise.all(Array.from({ length: PAIRED_AT_ONCE }, pairNext));
    },
    stop: () => stop("SIGTERM"),
    kill: () => stop("SIGKILL"),
  };
};

async function agentConfig(lab: Lab, { agent, thinkMs }: Setup): Promise<object> {
  if (agent === "echo")
    return { plugins: [ECHO_PLUGIN], agents: { main: { type: "echo", think_ms: thinkMs } } };
  const { url } = await startEchoModel(lab, thinkMs);
  return {
    agents: { main: { type: "builtin", model: "scripted" } },
    models: { scripted: { api: "openai-compatible", base_url: `${url}/v1`, model: "scripted" } },
  };
}

/** A stand-in for `node` that gives the flags to `coffer start` alone, and runs it where its files are kept. */
function flaggedNode(lab: Lab, directory: string): string {
  const quote = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;
  const flags = lab.settings.nodeFlags.map(quote).join(" ");
  const script = join(lab.scratchDirectory(), "node");
  const lines = [
    "#!/bin/sh",
    `if [ "$2" = start ]; then cd ${quote(directory)} && set -- ${flags} "$@"; fi`,
    `exec ${quote(process.execPath)} "$@"`,
  ];
  mkdirSync(directory, { recursive: true });
  writeFileSync(script, lines.join("\n"), { mode: 0o700 });
  return script;
}
