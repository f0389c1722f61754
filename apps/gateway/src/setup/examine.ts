import { existsSync, statSync } from "node:fs";
import type { Agent, Channel, Status } from "@coffer/admin-api/client";
import { errorMessage, isCofferError } from "@coffer/agent-registry";
import { type ChannelOptions, type Finding, redactor } from "@coffer/channel-core";
import { type Config, loadConfig } from "../config/load-config.ts";
import { claimHome } from "../home/claim.ts";
import { exposedPaths, type Home } from "../home/home.ts";
import { readVariables } from "../home/variables.ts";
import { describeFailure } from "../terminal/agent-failure.ts";
import { buildAgents, buildChannels, needsWebhooks, noLogger } from "../wiring/build-parts.ts";
import { withClaim } from "../wiring/connect.ts";
import { listen } from "../wiring/listener.ts";
import { NO_AGENT, NO_CHANNEL, notPaired } from "./advice.ts";
import { describeAgent } from "./agent-details.ts";
import { checkChannel } from "./check-channel.ts";
import { checkTranscription } from "./check-transcription.ts";

/** One or two failed turns may be their prompts' fault. */
const FAILED_TURNS_FOR_ERROR = 3;

/** A finding about one part: `home`, `config`, `database`, `transcription`, a listener, `channel:<name>` or `agent:<key>`. */
export interface Check extends Finding {
  readonly subject: string;
}

/** Checks every part that can be checked. A failed check skips only the checks that depend on it. */
export async function examine(home: Home): Promise<Check[]> {
  const files = checkFiles(home);
  let config: Config;
  try {
    config = await loadConfig(home, readVariables(home));
  } catch (error) {
    return [...files, failed("config", error)];
  }
  const channels = buildChannels(config, noLogger);
  const [gateway, agents, transcription, ...credentials] = await Promise.all([
    checkGateway(home, config, channels),
    checkAgents(home, config),
    checkTranscription(config),
    ...Object.entries(channels).map(async ([name, { adapter }]) =>
      (await checkChannel(adapter)).map((finding) => ({ subject: `channel:${name}`, ...finding })),
    ),
  ]);
  const source = existsSync(home.config)
    ? `${home.config} is valid.`
    : "There is no config.yaml, so the defaults apply.";
  const checks = [
    ...files,
    ok("config", source),
    ...gateway.checks,
    ...(config.channels.length === 0 ? [warning("channels", NO_CHANNEL)] : []),
    ...credentials.flatMap((found, index) => [
      ...found,
      ...checkState(gateway.channels, config.channels[index]?.name, found),
    ]),
    ...agents.map((check) => withFailedTurns(check, gateway.agents)),
    ...transcription.map((finding) => ({ subject: "transcription", ...finding })),
  ];
  const redact = redactor(config.secrets);
  return checks.map((check) => ({ ...check, message: redact(check.message) }));
}

function checkFiles(home: Home): Check[] {
  const exposed = exposedPaths(home).map(({ path, mode }) =>
    warning(
      "home",
      `Other users can read ${path} (mode ${(statSync(path).mode & 0o777).toString(8)}). Run: chmod ${mode.toString(8)} ${path}`,
    ),
  );
  return exposed.length > 0 ? exposed : [ok("home", `${home.root} is private.`)];
}

/** The listeners and the database, through the gateway if it is running. */
async function checkGateway(
  home: Home,
  config: Config,
  channels: Record<string, ChannelOptions>,
): Promise<Status & { checks: Check[] }> {
  const checks: Check[] = [];
  try {
    const claim = await claimHome(home);
    if ("gateway" in claim) {
      checks.push(ok("gateway", `Running at ${claim.gateway.adminUrl} (process ${claim.gateway.pid}).`));
    } else {
      checks.push(await checkPort("admin", config));
      if (needsWebhooks(config, channels)) checks.push(await checkPort("webhooks", config));
    }
    // Only a running gateway knows anything of the agents that their own checks do not.
    const status = await withClaim(home, claim, (client) => client.status({ agents: "gateway" in claim }));
    const database = config.database
      ? "The Postgres server answers."
      : `The embedded database in ${home.data} answers.`;
    return { checks: [...checks, ok("database", database)], ...status };
  } catch (error) {
    const subject = isCofferError(error, "OTHER_RELEASE") ? "gateway" : "database";
    return { checks: [...checks, failed(subject, error)], channels: [], agents: [] };
  }
}

async function checkPort(key: "admin" | "webhooks", config: Config): Promise<Check> {
  try {
    const listener = await listen(key, config[key], () => new Response(null, { status: 503 }));
    await listener.close();
    return ok(key, `It can listen on ${config[key].host}, port ${config[key].port}.`);
  } catch (error) {
    return failed(key, error);
  }
}

function checkState(
  channels: readonly Channel[],
  name: string | undefined,
  found: readonly Check[],
): Check[] {
  const channel = channels.find((channel) => channel.name === name);
  if (!channel || found.some(({ level }) => level === "error")) return [];
  const subject = `channel:${channel.name}`;
  if (!channel.enabled) return [warning(subject, `It is disabled. Run: coffer enable ${channel.name}`)];
  if (channel.problem) return [(channel.state === "running" ? warning : failed)(subject, channel.problem)];
  return channel.peers.some(({ role }) => role === "owner")
    ? []
    : [warning(subject, notPaired(channel.name))];
}

async function checkAgents(home: Home, config: Config): Promise<Check[]> {
  if (config.agents.length === 0) return [failed("agents", NO_AGENT)];
  const registry = buildAgents(config, home, noLogger);
  const checks = await Promise.all(
    config.agents.map(async ({ name }) => {
      const subject = `agent:${name}`;
      const availability = await registry.availability(name);
      const { details } = availability;
      return [
        availability.available
          ? ok(subject, `Available. ${describeAgent(details)}`.trim())
          : failed(subject, availability.reason),
        ...(details?.warnings ?? []).map((message) => warning(subject, message)),
      ];
    }),
  );
  await registry.close();
  return checks.flat();
}

/** An agent can pass its own check and still fail every turn, as when its key is refused. */
function withFailedTurns(check: Check, agents: readonly Agent[]): Check {
  const agent = agents.find(({ key }) => check.subject === `agent:${key}`);
  const failure = agent && describeFailure(agent);
  if (check.level !== "ok" || !failure) return check;
  const isBroken = (agent.last_failure?.in_a_row ?? 0) >= FAILED_TURNS_FOR_ERROR;
  return (isBroken ? failed : warning)(check.subject, failure);
}

function ok(subject: string, message: string): Check {
  return { subject, level: "ok", message };
}

function warning(subject: string, message: string): Check {
  return { subject, level: "warning", message };
}

function failed(subject: string, error: unknown): Check {
  return { subject, level: "error", message: errorMessage(error) };
}
