import { setTimeout as sleep } from "node:timers/promises";
import { WEB_CHAT_CHANNEL } from "@coffer/admin-api/client";
import { errorMessage } from "@coffer/agent-registry";
import { openHome } from "../home/home.ts";
import { restoreAgentVariables } from "../service/agent-variables.ts";
import { aliasLine, asInvoked, NO_AGENT, NO_CHANNEL, notPaired } from "../setup/advice.ts";
import { describeAgent } from "../setup/agent-details.ts";
import { invitation } from "../terminal/invitation.ts";
import { inert, paint, print } from "../terminal/output.ts";
import { type Gateway, runGateway } from "../wiring/run-gateway.ts";
import { consoleLink } from "./console.ts";

const AGENT_CHECK_DELAY_MS = 2_000;

export async function start(): Promise<void> {
  const home = openHome();
  restoreAgentVariables(home);

  await runGateway(home, { quiet: false }, async (gateway) => {
    const { logger, address, config, stopped } = gateway;
    if (!process.stdout.isTTY) {
      const database = config.database ? "server" : "embedded";
      const fields = {
        pid: address.pid,
        home: home.root,
        database,
        admin: address.adminUrl,
        webhooks: address.webhooksUrl,
      };
      // Whatever the level: this line is how a supervisor learns the ports.
      logger.child({}, { level: "info" }).info(fields, "Coffer is running");
    }
    greet(gateway, home.root).catch((error) => logger.debug({ error: errorMessage(error) }, "No greeting"));
    await stopped;
    logger.info({}, "Stopping");
  });
}

/** Says what to do next. Links and codes go to a terminal only, never into a log. */
async function greet(gateway: Gateway, home: string): Promise<void> {
  const { client, switchboard, config, logger, stopped } = gateway;
  const onTerminal = process.stdout.isTTY;
  const advise = (text: string): unknown =>
    onTerminal ? print(`${paint("yellow", "!")} ${asInvoked(text)}\n`) : logger.warn({}, text);

  if (onTerminal) await print(await banner(gateway, home));
  if (config.channels.length === 0) await advise(NO_CHANNEL);
  if (config.agents.length === 0) await advise(NO_AGENT);

  for (const { name } of config.channels) {
    const hasOwner = (await switchboard.people(name)).some(({ role }) => role === "owner");
    if (hasOwner || !(await switchboard.store.summary(name)).enabled) continue;
    if (!onTerminal) advise(notPaired(name));
    else whenRunning(gateway, name, async () => print(`\n${invitation(name, await client.pair(name))}\n`));
  }

  // Asking an agent starts a process, which would slow the answers to what came in while Coffer was away.
  if (await Promise.race([sleep(AGENT_CHECK_DELAY_MS), stopped.then(() => true)])) return;
  for (const { key, reason, details } of (await switchboard.status()).agents) {
    const description = inert(describeAgent(details));
    if (reason) await advise(`The agent ${key} is unavailable: ${inert(reason)}`);
    else if (description && onTerminal) await print(`${paint("green", "✓")} ${key}: ${description}\n`);
    else if (description) logger.info({ agent: key }, description);
    for (const warning of details?.warnings ?? []) await advise(`${key}: ${inert(warning)}`);
  }
}

async function banner({ client, address, config }: Gateway, home: string): Promise<string> {
  const { url } = await consoleLink(client, address.adminUrl);
  const names = (entries: readonly { name: string }[]): string => entries.map(({ name }) => name).join(", ");
  const facts = {
    // With no chat app, the console's own chat is the one thing to try.
    Console: paint("cyan", config.channels.length === 0 ? `${url}&to=chat` : url),
    Webhooks: address.webhooksUrl && `${address.webhooksUrl}/hooks/<channel>`,
    Triggers:
      Object.keys(config.triggers)
        .map((name) => `${address.webhooksUrl}/triggers/${name}`)
        .join(", ") || undefined,
    Channels: names([...config.channels, { name: WEB_CHAT_CHANNEL }]),
    Agents: names(config.agents) || "none",
    Home: `${home} (${config.database ? "Postgres server" : "embedded database"})`,
    Command: aliasLine(),
  };
  const lines = Object.entries(facts).flatMap(([label, fact]) =>
    fact ? `  ${paint("dim", label.padEnd(9))} ${fact}` : [],
  );
  return ["", `${paint("bold", "Coffer is running.")} Ctrl-C stops it.`, "", ...lines, ""].join("\n");
}

/** A code is no use while the channel's credentials are refused. */
function whenRunning({ switchboard, logger }: Gateway, channel: string, act: () => Promise<void>): void {
  const check = (): void => {
    if (!switchboard.health().some(({ name, state }) => name === channel && state === "running")) return;
    stopWatching();
    act().catch((error) => logger.warn({ error: errorMessage(error) }, notPaired(channel)));
  };
  const stopWatching = switchboard.on("health", check);
  check();
}
