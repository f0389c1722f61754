import { existsSync } from "node:fs";
import { join } from "node:path";
import { WEB_CHAT_CHANNEL } from "@coffer/admin-api/client";
import { CofferError, errorMessage } from "@coffer/agent-registry";
import type { Home } from "../home/home.ts";
import { readTextFile } from "../home/text-file.ts";
import { readDotEnv, type Variables } from "../home/variables.ts";
import { Catalogue } from "../plugins/catalogue.ts";
import { discoverAgents } from "./discover.ts";
import { parseConfigDocument } from "./document.ts";
import { type Entry, readEntries } from "./entries.ts";
import { fillVariables } from "./fill.ts";
import { addImplied } from "./implied.ts";
import { Mistakes, type Path } from "./mistakes.ts";
import { type Models, readModels } from "./models.ts";
import { type Reach, readReach } from "./reach.ts";
import { type Settings, settingsSchema } from "./schema.ts";
import { passwordsIn, secretLooking, stringsIn } from "./secrets.ts";
import { unknownChoice } from "./suggest.ts";
import { readTranscription, type Transcription } from "./transcription.ts";
import { readTriggers } from "./triggers.ts";
import { validate } from "./validate.ts";

/** All that the operator has set, checked. */
export interface Config
  extends Reach,
    Pick<Settings, "database" | "admin" | "webhooks" | "log_level" | "processes" | "plugins" | "retention"> {
  readonly channels: readonly Entry<"channel">[];
  readonly agents: readonly Entry<"agent">[];
  readonly triggers: Settings["triggers"];
  readonly models: Models;
  readonly catalogue: Catalogue;
  readonly transcription: Transcription | undefined;
  /** Every value that must never be shown. */
  readonly secrets: readonly string[];
  /** The process's environment without the gateway's own secrets. No agent is given more than this. */
  readonly environment: Readonly<Record<string, string | undefined>>;
  /** The variables that it was made from. */
  readonly variablesUsed: readonly string[];
}

/** Reads `config.yaml`, if there is one, and fails with every mistake that it can see. */
export async function loadConfig(home: Home, variables: Variables): Promise<Config> {
  const document = parseConfigDocument(home.config, readConfigText(home));
  const impliedBy = addImplied(document.value, variables);
  const mistakes = new Mistakes(
    (path) => impliedBy(path) ?? [home.config, document.lineOf(path)].filter(Boolean).join(":"),
  );
  const guessed = [...secretLooking(variables), ...secretLooking(readDotEnv(home))];
  mistakes.hide(guessed);

  const { value, used } = fillVariables(document.value, variables, mistakes);
  mistakes.throwIfAny();
  const settings = validate(settingsSchema, value, { path: [], mistakes }) as Settings;
  mistakes.throwIfAny();

  const needsModels = settings.models !== undefined || usesBuiltin(settings);
  const models = needsModels ? await readModels(settings.models, variables, mistakes) : {};
  const catalogue = await openCatalogue(settings, models, home, mistakes);
  const defaults = Object.values(settings.channels).flatMap((channel) =>
    stringsIn([channel.default_agent, Object(channel.members).agents]),
  );
  const agentSection = settings.agents ?? (await discoverAgents(models, defaults));
  const channels = await readEntries("channel", settings.channels, catalogue, mistakes);
  const agents = await readEntries("agent", agentSection, catalogue, mistakes);
  const reach = readReach(settings, home, mistakes);
  const transcription = readTranscription(settings, home, variables, mistakes);
  const auxiliary = agents.filter(({ common }) => common.role === "auxiliary").map(({ name }) => name);
  // An agent with a mistake of its own still counts, so that naming it is not reported as a second mistake.
  const routable = Object.keys(agentSection).filter((key) => !auxiliary.includes(key));
  checkChannels(channels, { routable, auxiliary }, mistakes);
  const triggers = readTriggers(settings, routable, mistakes);
  mistakes.throwIfAny();

  const { database, admin, webhooks, log_level, processes, plugins } = settings;
  const own = [
    ...channels.flatMap((channel) => channel.secrets),
    ...stringsIn([database, variables.COFFER_DATABASE_URL]).flatMap((url) => [url, ...passwordsIn(url)]),
    ...stringsIn(variables.COFFER_ADMIN_TOKEN),
    ...Object.values(triggers).map(({ secret }) => secret),
  ];
  const modelKeys = [...Object.values(models), transcription].flatMap((model) => secretLooking(model));
  const agentSecrets = agents.flatMap((agent) => [...agent.secrets, ...secretLooking(agent.options.env)]);
  const known = [...own, ...modelKeys, ...agentSecrets, ...guessed];
  return {
    database,
    admin,
    webhooks,
    log_level,
    processes,
    plugins,
    models,
    retention: settings.retention,
    ...reach,
    channels,
    agents,
    triggers,
    catalogue,
    transcription,
    secrets: [...new Set([...known, ...known.flatMap(passwordsIn)])],
    environment: Object.fromEntries(
      // A channel may share the machine's proxy, which agents need too.
      Object.entries(process.env).filter(
        ([name, value = ""]) => /_PROXY$/i.test(name) || !own.includes(value.trim()),
      ),
    ),
    variablesUsed: Object.keys(variables).filter(
      (name) => used.has(name) || name === "COFFER_ADMIN_TOKEN" || modelKeys.includes(variables[name] ?? ""),
    ),
  };
}

function readConfigText(home: Home): string {
  const text = readTextFile(home.config);
  const misnamed = join(home.root, "config.yml");
  if (text === undefined && existsSync(misnamed)) {
    throw new CofferError("INVALID_CONFIG", `Coffer reads config.yaml, not ${misnamed}. Rename it.`);
  }
  return text ?? "";
}

function usesBuiltin({ agents }: Settings): boolean {
  return !agents || Object.values(agents).some(({ type }) => /^\s*builtin\s*$/i.test(String(type)));
}

async function openCatalogue(
  settings: Settings,
  models: Models,
  home: Home,
  mistakes: Mistakes,
): Promise<Catalogue> {
  const { max, idle_timeout } = settings.processes;
  const catalogue = new Catalogue({ maxProcesses: max, idleMs: idle_timeout }, models);
  for (const [index, specifier] of settings.plugins.entries()) {
    try {
      const { importPlugins } = await import("../plugins/import-plugins.ts");
      for (const plugin of await importPlugins(specifier, home)) catalogue.add(plugin);
    } catch (error) {
      mistakes.add(["plugins", index], errorMessage(error));
    }
  }
  mistakes.throwIfAny();
  return catalogue;
}

function checkChannels(
  channels: Config["channels"],
  { routable, auxiliary }: Record<"routable" | "auxiliary", readonly string[]>,
  mistakes: Mistakes,
): void {
  function checkAgent(path: Path, wanted: string | undefined): void {
    const matches = (key: string): boolean => key.toLowerCase() === wanted?.toLowerCase();
    if (wanted === undefined || routable.some(matches)) return;
    mistakes.add(
      path,
      auxiliary.some(matches)
        ? `"${wanted}" is an auxiliary agent, which no chat can reach. Choose another, or remove its role.`
        : unknownChoice("agent", wanted, routable),
    );
  }

  for (const { name, common } of channels) {
    if (name.toLowerCase() === WEB_CHAT_CHANNEL) {
      mistakes.add(["channels", name], "this name belongs to the console's chat. Choose another.");
    }
    checkAgent(["channels", name, "default_agent"], common.default_agent);
    for (const [index, key] of common.members?.agents?.entries() ?? [])
      checkAgent(["channels", name, "members", "agents", index], key);
  }
}
