import { intro, log, outro, select, text } from "@clack/prompts";
import { WEB_CHAT_CHANNEL } from "@coffer/admin-api/client";
import { CofferError } from "@coffer/agent-registry";
import { reference } from "../config/implied.ts";
import { type Config, loadConfig } from "../config/load-config.ts";
import { NAME, NAME_RULE } from "../config/schema.ts";
import { findGateway } from "../home/claim.ts";
import { type Home, makePrivate, openHome } from "../home/home.ts";
import { saveVariables } from "../home/save-variables.ts";
import { readVariables } from "../home/variables.ts";
import { asInvoked, NO_AGENT } from "../setup/advice.ts";
import { ask, interactive } from "../setup/ask.ts";
import { addChannel, writtenChannels } from "../setup/config-draft.ts";
import { gatherCredentials } from "../setup/credentials.ts";
import { choosePlatform } from "../setup/platforms.ts";
import { invitation } from "../terminal/invitation.ts";
import { inert } from "../terminal/output.ts";
import { buildAgents, noLogger } from "../wiring/build-parts.ts";
import { runGateway } from "../wiring/run-gateway.ts";

export async function init(options: { platform?: string; name?: string; pair: boolean }): Promise<void> {
  const home = openHome();
  makePrivate(home);
  const variables = readVariables(home);
  intro("Set up Coffer");

  const config = await loadConfig(home, variables);
  const platform = await choosePlatform(config.catalogue, options.platform);
  const { type } = platform;
  const name = await chooseName(options.name ?? type, writtenChannels(home));
  // A second bot on one platform needs variables of its own.
  const prefix = name === type ? "" : `${name.toUpperCase().replaceAll("-", "_").replace(/^\d/, "_$&")}_`;
  const fields = platform.guide.questions.map((field) =>
    field.question ? { ...field, variable: prefix + field.variable } : field,
  );
  const agents = await findAgents(home, config);
  const credentials = await gatherCredentials(config.catalogue, platform, fields, variables);
  const default_agent = await chooseAgent(agents);

  const keys = Object.fromEntries(credentials.map(({ key, variable }) => [key, reference(variable)]));
  saveVariables(home, Object.fromEntries(credentials.map(({ variable, value }) => [variable, value])));
  addChannel(home, variables, name, { type, ...keys, default_agent });
  log.success(`Wrote ${home.config}, with the secrets in ${home.dotEnv}`);
  for (const { variable, value } of credentials) {
    if ((process.env[variable]?.trim() || value) === value) continue;
    log.warn(`This shell has another ${variable}, which would win over .env. Run: unset ${variable}`);
    delete process.env[variable];
  }

  if (findGateway(home))
    return outro(
      asInvoked(`Load it into the running gateway: coffer reload\n   Then pair it: coffer pair ${name}`),
    );
  if (options.pair) await pair(home, name);
  outro(asInvoked("Run the gateway: coffer start\n   Or keep it running: coffer service"));
}

async function chooseName(wanted: string, taken: readonly string[]): Promise<string> {
  const validate = (name = ""): string | undefined => {
    if (!NAME.test(name.trim())) return `That cannot be a channel's name: ${NAME_RULE}`;
    const clash = [WEB_CHAT_CHANNEL, ...taken].find(
      (other) => other.toLowerCase() === name.trim().toLowerCase(),
    );
    return clash && `There is already a channel named ${clash}.`;
  };
  const problem = validate(wanted);
  if (!problem) return wanted.trim();
  return (
    await ask(
      () => text({ message: `${problem} Name this one:`, validate }),
      `${problem} Give another --name.`,
    )
  ).trim();
}

/** Says what is installed, and gives the keys of the agents that can take a turn. */
async function findAgents(home: Home, config: Config): Promise<string[]> {
  const registry = buildAgents(config, home, noLogger);
  const found = await Promise.all(
    registry.routable().map(async ({ key }) => ({ key, ...(await registry.availability(key)) })),
  );
  await registry.close();
  if (found.length === 0) log.warn(NO_AGENT);
  for (const agent of found) {
    if (agent.available) log.success(`Found the agent ${agent.key}.`);
    else log.warn(`${agent.key}: ${inert(agent.reason)}`);
  }
  return found.filter(({ available }) => available).map(({ key }) => key);
}

async function chooseAgent(keys: readonly string[]): Promise<string | undefined> {
  if (keys.length < 2 || !interactive) return undefined;
  const options = keys.map((value) => ({ value }));
  return ask(() => select({ message: "Which agent answers first? /agent switches later.", options }), "");
}

/** Runs the gateway until the channel has an owner. */
async function pair(home: Home, name: string): Promise<void> {
  log.step("Starting the gateway, to pair you with it.");
  await runGateway(home, { quiet: true }, async ({ client, switchboard, address, stopped }) => {
    if ((await switchboard.people(name)).some(({ role }) => role === "owner"))
      return log.success(`${name} already has an owner.`);
    const pairing = await client.pair(name);
    if (address.webhooksUrl)
      log.info(`Callbacks must reach ${address.webhooksUrl}/hooks/${name}, through a public address.`);
    log.message(invitation(name, pairing));
    log.step("Waiting for the code. Ctrl-C leaves pairing for later.");

    const lifetime = Date.parse(pairing.expires_at) - Date.now();
    const problem = await new Promise<string | undefined>((resolve) => {
      switchboard.on("paired", ({ channel, peer }) => {
        if (channel !== name) return;
        log.success(`Paired with ${inert(peer.senderName ?? peer.senderId ?? peer.chatId)}.`);
        resolve(undefined);
      });
      switchboard.on("health", ({ name: channel, problem }) => {
        if (channel === name && problem) log.warn(inert(problem));
      });
      setTimeout(resolve, lifetime, "The code has expired.");
      stopped.then(() => resolve("Pairing was left for later."));
    });
    if (problem)
      throw new CofferError(
        "NOT_PAIRED",
        asInvoked(`${problem} The config is saved. To pair, run: coffer start`),
      );
  });
}
