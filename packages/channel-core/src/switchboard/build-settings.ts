import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import {
  type AgentRegistry,
  createRegistry,
  errorMessage,
  LANGUAGES,
  type Language,
  silentLogger,
  type Translated,
} from "@coffer/agent-registry";
import { isLeaseLost } from "../commit/committer.ts";
import { chineseMessages } from "../messages/chinese.ts";
import { englishMessages } from "../messages/english.ts";
import { reword } from "../messages/reword.ts";
import { Agents } from "../settings/agents.ts";
import { Emitter } from "../settings/events.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Person } from "../store/records.ts";
import { redactor, storable, withoutTerminalCodes } from "../support/clean.ts";
import { personIdOf } from "../turns/turn-request.ts";
import type { ChannelOptions, SwitchboardOptions } from "./types.ts";

const MESSAGES: Translated<typeof englishMessages> = { en: englishMessages, zh: chineseMessages };

/** What all channels of a switchboard have in common. */
export type SharedSettings = Pick<
  ChannelSettings,
  | "store"
  | "agents"
  | "workspace"
  | "spool"
  | "scratch"
  | "repositories"
  | "transcriber"
  | "beforeTurn"
  | "logger"
  | "events"
  | "clean"
  | "redact"
>;

export function sharedSettings(options: SwitchboardOptions, repositories: readonly string[]): SharedSettings {
  const { store, agents, transcriber, beforeTurn, logger = silentLogger } = options;
  const redact = redactor([
    ...(options.secrets ?? []),
    ...Object.values(options.triggers ?? {}).map(({ secret }) => secret),
  ]);
  const clean = (text: string): string => redact(storable(text));
  const workspace = resolve(options.workspace ?? join(homedir(), ".coffer", "workspace"));
  return {
    store,
    agents: new Agents(isRegistry(agents) ? agents : createRegistry(agents)),
    workspace,
    spool: resolve(options.spool ?? join(workspace, ".outbox")),
    scratch: resolve(options.spool ?? tmpdir()),
    repositories,
    transcriber,
    beforeTurn,
    logger,
    events: new Emitter((error) =>
      logger.error({ cause: clean(errorMessage(error)) }, "An event listener failed"),
    ),
    clean,
    redact,
  };
}

export function channelSettings(
  shared: SharedSettings,
  options: SwitchboardOptions,
  name: string,
  channel: ChannelOptions,
): ChannelSettings {
  const { adapter, defaultAgent, pacing = true, language: channelLanguage = "en", members = {} } = channel;
  const { commandPrefix: prefix = "/" } = adapter;
  const spell = (command: string): string => {
    const renamed = options.commands?.[command];
    return prefix + (typeof renamed === "string" ? renamed : command);
  };
  const describe = (error: unknown, language?: Language): string =>
    shared.clean(withoutTerminalCodes(errorMessage(error, language)));
  const report: ChannelSettings["report"] = (what, error, level = "error") => {
    // Whatever is under way fails like this when the channel is let go.
    if (!isLeaseLost(error)) shared.logger[level]({ channel: name, cause: describe(error) }, what);
  };
  const onRewordingError = (key: string, error: unknown): void =>
    shared.logger.error(
      { key, cause: describe(error) },
      "A reworded message failed, so the standard one was used",
    );

  const byLanguage = new Map<Language, ChannelSettings>();
  function inLanguage(language: Language): ChannelSettings {
    const settings = byLanguage.get(language) ?? {
      ...shared,
      name,
      adapter,
      defaultAgent,
      pacing,
      members,
      language,
      messages: reword(MESSAGES[language](spell, prefix), options.messages ?? {}, onRewordingError),
      inLanguage,
      forPerson,
      describe: (error) => describe(error, language),
      report,
    };
    byLanguage.set(language, settings);
    return settings;
  }

  const membersAgents = shared.agents.forMembers(members.agents);
  const membersRoot = resolve(options.memberWorkspaces ?? `${shared.workspace}-members`);
  const byMember = new Map<string, ChannelSettings>();
  function forPerson(person: Person): ChannelSettings {
    const common = inLanguage(languageOf(person) ?? channelLanguage);
    if (person.role !== "member") return common;
    const known = byMember.get(person.key);
    if (known?.language === common.language) return known;
    const workspace = join(membersRoot, personIdOf(name, person.key));
    const settings = { ...common, workspace, repositories: [], agents: membersAgents, limits: members };
    byMember.set(person.key, settings);
    return settings;
  }
  // What the channel says to no one person is in its language, but its status is for the operator.
  return { ...inLanguage(channelLanguage), describe };
}

function languageOf({ language, appLanguage }: Person): Language | undefined {
  return language ?? LANGUAGES.find((one) => appLanguage?.toLowerCase().split(/[-_]/)[0] === one);
}

function isRegistry(agents: SwitchboardOptions["agents"]): agents is AgentRegistry {
  return typeof agents.routable === "function" && typeof agents.register === "function";
}
