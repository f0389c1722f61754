import { CofferError } from "@coffer/agent-registry";
import type { Button, Menu } from "../adapter/capabilities.ts";
import { buttonFor, pickerTag } from "../delivery/buttons.ts";
import type { Messages } from "../messages/english.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Lane } from "../turns/lane.ts";
import { agentCommand, handoffCommand } from "./agent.ts";
import { backgroundCommand } from "./background.ts";
import type { Command } from "./command.ts";
import { historyCommand, newCommand, resumeCommand } from "./conversation.ts";
import { type CommandOptions, fromCustom } from "./custom-command.ts";
import { diffCommand } from "./diff.ts";
import { membersCommand } from "./members.ts";
import { modelCommand } from "./model.ts";
import { effortCommand, planCommand } from "./modes.ts";
import { type ParsedCommand, parseCommand } from "./parse.ts";
import { languageCommand, timeZoneCommand } from "./preferences.ts";
import { statusCommand, usageCommand } from "./reports.ts";
import { scheduleCommand, schedulesCommand, unscheduleCommand } from "./schedules.ts";
import { skillCommand, skillsCommand } from "./skills.ts";
import {
  approveCommand,
  compactCommand,
  denyCommand,
  retryCommand,
  steerCommand,
  stopCommand,
} from "./turn.ts";

const NAME = /^[a-z0-9_]{1,32}$/;

/** A command as typed, with its row of the table if it has one. */
export interface TypedCommand extends ParsedCommand {
  readonly command: Command | undefined;
}

// biome-ignore format: one command to a line reads as a table
function builtInCommands(table: CommandTable): Record<string, Command> {
  const help: Command["prepare"] = () => (draft) => draft.answer(draft.messages.help(table.listed(draft.messages)));
  return {
    agent: { describe: (m) => m.describeAgent, prepare: agentCommand, picker: "any agent" },
    model: { describe: (m) => m.describeModel, prepare: modelCommand, picker: "one agent" },
    new: { describe: (m) => m.describeNew, prepare: newCommand, takes: "nothing" },
    stop: { describe: (m) => m.describeStop, prepare: stopCommand, takes: "a prompt", hurries: true, reaches: "a turn" },
    steer: { describe: (m) => m.describeSteer, prepare: steerCommand, takes: "a prompt" },
    plan: { describe: (m) => m.describePlan, prepare: planCommand, takes: "a prompt" },
    effort: { describe: (m) => m.describeEffort, prepare: effortCommand, picker: "one agent" },
    skills: { describe: (m) => m.describeSkills, prepare: skillsCommand },
    skill: { prepare: skillCommand, takes: "a prompt" },
    diff: { describe: (m) => m.describeDiff, prepare: diffCommand, takes: "nothing" },
    handoff: { describe: (m) => m.describeHandoff, prepare: handoffCommand, picker: "any agent" },
    retry: { describe: (m) => m.describeRetry, prepare: retryCommand, takes: "nothing" },
    compact: { describe: (m) => m.describeCompact, prepare: compactCommand, takes: "nothing" },
    status: { describe: (m) => m.describeStatus, prepare: statusCommand },
    history: { describe: (m) => m.describeHistory, prepare: historyCommand },
    resume: { describe: (m) => m.describeResume, prepare: resumeCommand, picker: "any agent" },
    usage: { describe: (m) => m.describeUsage, prepare: usageCommand },
    approve: { describe: (m) => m.describeApprove, prepare: approveCommand, reaches: "a request" },
    deny: { describe: (m) => m.describeDeny, prepare: denyCommand, reaches: "a request" },
    schedule: { describe: (m) => m.describeSchedule, prepare: scheduleCommand },
    schedules: { describe: (m) => m.describeSchedules, prepare: schedulesCommand },
    unschedule: { describe: (m) => m.describeUnschedule, prepare: unscheduleCommand },
    background: { describe: (m) => m.describeBackground, prepare: backgroundCommand },
    members: { describe: (m) => m.describeMembers, prepare: membersCommand },
    language: { describe: (m) => m.describeLanguage, prepare: languageCommand, picker: "any agent" },
    timezone: { describe: (m) => m.describeTimezone, prepare: timeZoneCommand },
    help: { describe: (m) => m.describeHelp, prepare: help },
    start: { prepare: help },
    // The gate takes an open code, so only other ones get this far.
    pair: { prepare: () => (draft) => draft.answer(draft.messages.codeInvalid) },
  };
}

/** The one table behind typed commands, pickers, `/help` and the platform's menu. */
export class CommandTable {
  readonly #named = new Map<string, Command>();
  /** The commands that a button may run, under their built-in names. */
  readonly #pickable = new Map<string, Command>();
  readonly #prefix: string | undefined;

  constructor(options: CommandOptions, prefix?: string) {
    this.#prefix = prefix;
    const builtIn = builtInCommands(this);
    for (const [name, command] of Object.entries(builtIn)) {
      const option = options[name] ?? name;
      if (typeof option !== "string") continue;
      this.#add(option, command);
      if (command.picker) this.#pickable.set(name, command);
    }
    for (const [name, option] of Object.entries(options)) {
      if (typeof option === "object") {
        const command = fromCustom(name, option);
        this.#add(name, command);
        this.#pickable.set(name, command);
      } else if (!Object.hasOwn(builtIn, name)) {
        throw invalid(
          `There is no built-in /${name} to rename or drop. They are: ${Object.keys(builtIn).join(", ")}.`,
        );
      }
    }
  }

  /** Undefined for text that does not look like a command. */
  parse(text: string): TypedCommand | undefined {
    const typed = parseCommand(text, this.#prefix);
    return typed && { ...typed, command: this.#named.get(typed.name) };
  }

  /** What a picker's button stands for. */
  picked(choice: string): TypedCommand | undefined {
    const typed = parseCommand(`/${choice}`);
    return typed && { ...typed, command: this.#pickable.get(typed.name) };
  }

  picker(
    lane: Lane,
    command: string,
    choices: readonly { label: string; argument: string }[],
    agentKey?: string,
  ): Button[] {
    if (!this.#pickable.has(command)) return [];
    const target = pickerTag(lane.peer.id, agentKey);
    return choices
      .flatMap(({ label, argument }) =>
        buttonFor(label, { kind: "command", target, choice: `${command} ${argument}` }),
      )
      .slice(0, lane.settings.adapter.buttons?.max ?? 0);
  }

  listed(messages: Messages): { name: string; description: string }[] {
    return [...this.#named].flatMap(([name, { describe }]) =>
      describe ? [{ name, description: describe(messages) }] : [],
    );
  }

  /** The listed commands, for a platform's menu. */
  menu({ messages, inLanguage }: ChannelSettings): Parameters<Menu["publish"]>[0] {
    return [...this.#named].flatMap(([name, { describe }]) => {
      if (!describe) return [];
      const translations = {
        en: describe(inLanguage("en").messages),
        zh: describe(inLanguage("zh").messages),
      };
      return [{ name, description: describe(messages), translations }];
    });
  }

  #add(name: string, command: Command): void {
    if (!NAME.test(name)) {
      throw invalid(
        `"${name}" cannot be a command. Use up to 32 lower-case letters, digits and "_", with no slash.`,
      );
    }
    if (this.#named.has(name)) throw invalid(`Two commands are named /${name}. Rename or drop one of them.`);
    this.#named.set(name, command);
  }
}

function invalid(message: string): CofferError {
  return new CofferError("INVALID_COMMAND", message);
}
