import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type AdminClient, createAdminClient } from "@coffer/admin-api/client";
import { errorMessage } from "@coffer/agent-registry";
import { type TestGateway, testGateway } from "@coffer/testkit/gateway";
import { parse } from "yaml";
import { z } from "zod";
import { GATEWAY_CLI, SHOWCASE_PLUGIN } from "../rig/paths.ts";

const POLL_MS = 200;

const typed = z.record(z.string(), z.looseObject({ type: z.string() }));
const configShape = z.object({
  channels: typed.refine((all) => Object.keys(all).length > 0, "must name at least one channel"),
  agents: typed.default({}),
  models: z.record(z.string(), z.unknown()).default({}),
});

/** A gateway in a throw-away home, on the maintainer's own accounts, and the tally of what was tried on it. */
export class LiveRun {
  readonly gateway: TestGateway;
  /** The type of each channel, and of each agent to try, by name. */
  readonly channels: ReadonlyMap<string, string>;
  readonly agents: ReadonlyMap<string, string>;
  passed = 0;
  failed = 0;
  readonly #patienceMs: number;
  readonly #token = randomUUID();

  constructor(configFile: string, patienceMs: number) {
    const { data, error } = configShape.safeParse(parse(readFileSync(configFile, "utf8")));
    if (!data) throw new Error(`${configFile} cannot be used:\n${z.prettifyError(error)}`);
    const agents = { ...data.agents };
    for (const model of Object.keys(data.models)) agents[`model_${model}`] = { type: "builtin", model };
    const channels = Object.entries(data.channels).map(([name, channel]) => [
      name,
      { ...channel, default_agent: "showcase", language: "en" },
    ]);
    const config = {
      plugins: [SHOWCASE_PLUGIN],
      channels: Object.fromEntries(channels),
      agents: { ...agents, showcase: { type: "showcase" } },
      models: data.models,
    };
    // The agents need the maintainer's logins, but the gateway must not find their own home or database.
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("COFFER_"));
    const env = { ...Object.fromEntries(inherited), COFFER_ADMIN_TOKEN: this.#token };
    this.gateway = testGateway({ cli: GATEWAY_CLI, config, env });
    this.channels = typesOf(data.channels);
    this.agents = typesOf(agents);
    this.#patienceMs = patienceMs;
  }

  get client(): AdminClient {
    return createAdminClient({ url: this.gateway.adminUrl, token: this.#token });
  }

  /** A channel that cannot connect fails its own checks, and holds up no other. */
  start(): Promise<void> {
    return this.gateway.start({ until: "listening" });
  }

  /** Resolves to whether the check passed. */
  async check(subject: string, what: string, action: () => Promise<unknown>): Promise<boolean> {
    try {
      await action();
      this.passed++;
      console.log(`ok     ${subject}: ${what}`);
      return true;
    } catch (error) {
      this.failed++;
      console.log(`FAILED ${subject}: ${what}. ${errorMessage(error)}`);
      return false;
    }
  }

  async until<Found>(look: () => Promise<Found | undefined | false>): Promise<Found> {
    for (const deadline = Date.now() + this.#patienceMs; Date.now() < deadline; await sleep(POLL_MS)) {
      const found = await look();
      if (found) return found;
    }
    throw new Error(`It did not happen within ${this.#patienceMs / 1000} s.`);
  }

  close(): Promise<void> {
    return this.gateway.close();
  }
}

function typesOf(parts: z.infer<typeof typed>): Map<string, string> {
  return new Map(Object.entries(parts).map(([name, { type }]) => [name, type]));
}
