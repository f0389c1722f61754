import { checkKeys, LANGUAGES } from "@coffer/agent-registry";
import type { CustomCommand } from "../commands/custom-command.ts";
import { englishMessages } from "../messages/english.ts";
import type { MemberOptions } from "../settings/settings.ts";
import { demand } from "../support/demand.ts";
import type { SwitchboardOptions, TriggerOptions } from "./types.ts";

const OPTIONS = [
  "store",
  "agents",
  "channels",
  "workspace",
  "memberWorkspaces",
  "spool",
  "beforeTurn",
  "triggers",
  "transcriber",
  "repositories",
  "commands",
  "messages",
  "secrets",
  "logger",
] as const;

const isRecord = (value: unknown): boolean =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const hasMethods = (value: unknown, ...names: string[]): boolean =>
  names.every((name) => typeof Object(value)[name] === "function");

/** Refuses what the types would, for callers in plain JavaScript. It would otherwise fail at some later message. */
export function checkOptions(options: SwitchboardOptions): void {
  checkKeys(options, "createSwitchboard's argument", OPTIONS);
  const { store, agents, channels, commands = {}, messages = {}, secrets = [], logger } = options;
  demand(hasMethods(store, "acquire"), "store", "a store, such as memoryStore() or postgresStore(pool)");
  demand(isRecord(agents), "agents", "an object of agents by key, such as { echo: (prompt) => prompt }");
  demand(isRecord(channels), "channels", "an object of channels by name, such as { home: { adapter } }");
  for (const [name, channel] of Object.entries(channels)) {
    const isAdapter = hasMethods(channel?.adapter, "listen", "send", "fits");
    demand(isAdapter, `channels.${name}.adapter`, "an adapter: an object with listen, send and fits methods");
    checkKeys(channel, `channels.${name}`, ["adapter", "defaultAgent", "language", "members", "pacing"]);
    checkMembers(`channels.${name}.members`, channel.members ?? {});
    demand(
      LANGUAGES.includes(channel.language ?? "en"),
      `channels.${name}.language`,
      `one of: ${LANGUAGES.join(", ")}`,
    );
  }
  for (const [name, command] of Object.entries(commands)) {
    const isCustom = hasMethods(command, "run") && typeof Object(command).description === "string";
    if (isCustom && Object.getPrototypeOf(command) === Object.prototype)
      checkKeys(command as CustomCommand, `commands.${name}`, ["description", "run"]);
    const holds = isCustom || command === false || typeof command === "string";
    demand(holds, `commands.${name}`, "{ description, run }, a new name for a built-in command, or false");
  }
  const defaults: Record<string, unknown> = englishMessages((name) => name, "/");
  for (const [key, message] of Object.entries(messages)) {
    demand(key in defaults, `The key "${key}" of messages`, "one of those in the type Messages");
    demand(typeof message === typeof defaults[key], `messages.${key}`, `a ${typeof defaults[key]}`);
  }
  for (const [option, list] of Object.entries({ secrets, repositories: options.repositories ?? [] })) {
    const areStrings = Array.isArray(list) && list.every((item) => typeof item === "string");
    demand(areStrings, option, "a list of strings. Look for a variable that is not set");
  }
  demand(
    ["undefined", "function"].includes(typeof options.transcriber),
    "transcriber",
    "a function from audio to text",
  );
  demand(["undefined", "function"].includes(typeof options.beforeTurn), "beforeTurn", "a function");
  for (const [name, trigger] of Object.entries(options.triggers ?? {})) checkTrigger(name, trigger);
  const canLog = logger === undefined || hasMethods(logger, "debug", "info", "warn", "error");
  demand(canLog, "logger", "an object with debug, info, warn and error methods, such as console");
}

function checkTrigger(name: string, trigger: TriggerOptions): void {
  demand(/^[\w-]{1,64}$/.test(name), `The trigger's name "${name}"`, 'up to 64 letters, digits, "_" and "-"');
  checkKeys(trigger, `triggers.${name}`, ["channel", "to", "agent", "secret", "prompt"]);
  const { secret, prompt } = trigger;
  demand(
    typeof secret === "string" && secret.length >= 8,
    `triggers.${name}.secret`,
    "a random string of 8 characters or more",
  );
  demand(
    typeof prompt === "string" && prompt.trim() !== "",
    `triggers.${name}.prompt`,
    "what to ask the agent",
  );
}

function checkMembers(option: string, members: MemberOptions): void {
  checkKeys(members, option, ["senders", "agents", "models", "dailyTokens"]);
  const { dailyTokens = 0, ...lists } = members;
  demand(Number.isInteger(dailyTokens) && dailyTokens >= 0, `${option}.dailyTokens`, "a whole number");
  for (const [key, list = []] of Object.entries(lists))
    demand(
      Array.isArray(list) && list.every((item) => typeof item === "string"),
      `${option}.${key}`,
      "a list of strings",
    );
}
