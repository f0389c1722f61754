import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import {
  type AgentRegistry,
  createRegistry,
  errorMessage,
  LANGUAGES,
  type Language,
  type Logger,
  silentLogger,
  type Translated,
} from "@coffer/agent-registry";
import { isLeaseLost } from "../commit/committer.ts";
import { chineseMessages } from "../messages/chinese.ts";
import { englishMessages } from "../messages/english.ts";
import { reword } from "../messages/reword.ts";
import { Agents } from "../settings/agents.ts";
import { Emitter } from "../settings/events.ts";
import type { BeforeTurn, ChannelSettings, Transcriber } from "../settings/settings.ts";
import type { Person } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { redactor, storable, withoutTerminalCodes } from "../support/clean.ts";
import { personIdOf } from "../turns/turn-request.ts";
import type { ChannelOptions, SwitchboardOptions } from "./types.ts";

const MESSAGES: Translated<typeof englishMessages> = { en: englishMessages, zh: chineseMessages };

/** What all channels of a switchboard have in common. */
export class SharedSettings {
  readonly store: Store;
  readonly agents: Agents;
  readonly workspace: string;
  readonly memberWorkspaces: string;
  readonly spool: string;
  readonly scratch: string;
  readonly beforeTurn: BeforeTurn | undefined;
  readonly logger: Logger;
  readonly events: Emitter;
  repositories: readonly string[] = [];
  transcriber: Transcriber | undefined;
  readonly #secrets = new Set<string>();
  #redact = redactor([]);

  constructor(options: SwitchboardOptions, repositories: readonly string[]) {
    this.store = options.store;
    this.agents = new Agents(registryOf(options.agents));
    this.workspace = resolve(options.workspace ?? join(homedir(), ".coffer", "workspace"));
    this.memberWorkspaces = resolve(options.memberWorkspaces ?? `${this.workspace}-members`);
    this.spool = resolve(options.spool ?? join(this.workspace, ".outbox"));
    this.scratch = resolve(options.spool ?? tmpdir());
    this.beforeTurn = options.beforeTurn;
    this.logger = options.logger ?? silentLogger;
    this.events = new Emitter((error) =>
      this.logger.error({ cause: this.clean(errorMessage(error)) }, "An event listener failed"),
    );
    this.update(options, repositories);
  }

  readonly redact = (text: string): string => this.#redact(text);

  readonly clean = (text: string): string => this.#redact(storable(text));

  /** Earlier secrets stay secret, since a running turn may still have them. */
  update(
    { secrets = [], triggers = {}, transcriber }: SwitchboardOptions,
    repositories: readonly string[],
  ): void {
    for (const secret of [...secrets, ...Object.values(triggers).map((trigger) => trigger.secret)])
      this.#secrets.add(secret);
    this.#redact = redactor([...this.#secrets]);
    this.transcriber = transcriber;
    this.repositories = repositories;
  }
}

/** A channel's settings. `update` changes them in place, for each language and member, so that running turns follow. */
export interface LiveSettings {
  readonly settings: ChannelSettings;
  update(channel: ChannelOptions): void;
}

export function liveSettings(
  shared: SharedSettings,
  options: SwitchboardOptions,
  name: string,
  first: ChannelOptions,
): LiveSettings {
  let channel = first;
  const { commandPrefix: prefix = "/" } = first.adapter;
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

  const views = new Map<
    string,
    { readonly settings: ChannelSettings; readonly make: () => ChannelSettings }
  >();
  function view(key: string, make: () => ChannelSettings): ChannelSettings {
    const known = views.get(key) ?? { settings: make(), make };
    views.set(key, known);
    return known.settings;
  }

  function inLanguage(language: Language): ChannelSettings {
    return view(language, () => {
      const { adapter, defaultAgent, pacing = true, members = {} } = channel;
      return {
        ...shared,
        name,
        adapter,
        defaultAgent,
        pacing,
        listedSenders: new Set(members.senders),
        language,
        inLanguage,
        forPerson,
        report,
        messages: reword(MESSAGES[language](spell, prefix), options.messages ?? {}, onRewordingError),
        describe: (error) => describe(error, language),
      };
    });
  }

  function forPerson(person: Person): ChannelSettings {
    const language = languageOf(person) ?? channel.language ?? "en";
    if (person.role !== "member") return inLanguage(language);
    return view(`${language} ${person.key}`, () => ({
      ...inLanguage(language),
      workspace: join(shared.memberWorkspaces, personIdOf(name, person.key)),
      repositories: [],
      agents: shared.agents.forMembers(channel.members?.agents),
      limits: channel.members ?? {},
    }));
  }

  // What the channel says to no one person is in its language, but its status is for the operator.
  const forChannel = (): ChannelSettings => ({ ...inLanguage(channel.language ?? "en"), describe });
  const settings = forChannel();
  return {
    settings,
    update(changed) {
      channel = changed;
      // A language's view was made before those that are made from it, so it is also updated first.
      for (const known of views.values()) Object.assign(known.settings, known.make());
      Object.assign(settings, forChannel());
    },
  };
}

export function registryOf(agents: SwitchboardOptions["agents"]): AgentRegistry {
  return isRegistry(agents) ? agents : createRegistry(agents);
}

function languageOf({ language, appLanguage }: Person): Language | undefined {
  if (language || !appLanguage) return language;
  const [primary] = appLanguage.toLowerCase().split(/[-_]/, 1);
  return LANGUAGES.find((one) => one === primary);
}

function isRegistry(agents: SwitchboardOptions["agents"]): agents is AgentRegistry {
  return typeof agents.routable === "function" && typeof agents.register === "function";
}
