import { CofferError } from "@coffer/agent-registry";
import type { Button } from "../adapter/capabilities.ts";
import { buttonFor, pickerTag } from "../delivery/buttons.ts";
import type { Messages } from "../messages/english.ts";
import type { Lane } from "../turns/lane.ts";
import { agentCommand } from "./agent.ts";
import { backgroundCommand } from "./background.ts";
import { answer, type Command } from "./command.ts";
import { historyCommand, newCommand, resumeCommand } from "./conversation.ts";
import { type CommandOptions, fromCustom } from "./custom-command.ts";
import { modelCommand } from "./model.ts";
import { type ParsedCommand, parseCommand } from "./parse.ts";
import { statusCommand, usageCommand } from "./reports.ts";
import { approveCommand, compactCommand, denyCommand, retryCommand, stopCommand } from "./turn.ts";

const NAME = /^[a-z0-9_]{1,32}$/;
const PICKABLE = new Set(["agent", "model", "resume"]);

/** A command as typed, with its row of the table if it has one. */
export interface TypedCommand extends ParsedCommand {
  readonly command: Command | undefined;
}

function builtInCommands(messages: Messages, table: CommandTable): Record<string, Command> {
  const help: Command["prepare"] = () => answer(messages.help(table.listed()));
  return {
    agent: { description: messages.describeAgent, prepare: agentCommand },
    model: { description: messages.describeModel, prepare: modelCommand, isForOneAgent: true },
    new: { description: messages.describeNew, prepare: newCommand, takesNoWords: true },
    stop: { description: messages.describeStop, prepare: stopCommand, takesNoWords: true, hurries: true },
    retry: { description: messages.describeRetry, prepare: retryCommand, takesNoWords: true },
    compact: { description: messages.describeCompact, prepare: compactCommand, takesNoWords: true },
    status: { description: messages.describeStatus, prepare: statusCommand },
    history: { description: messages.describeHistory, prepare: historyCommand },
    resume: { description: messages.describeResume, prepare: resumeCommand },
    usage: { description: messages.describeUsage, prepare: usageCommand },
    approve: { description: messages.describeApprove, prepare: approveCommand },
    deny: { description: messages.describeDeny, prepare: denyCommand, takesNoWords: true },
    background: { description: messages.describeBackground, prepare: backgroundCommand },
    help: { description: messages.describeHelp, prepare: help },
    start: { prepare: help },
    // The gate takes an open code, so only other ones get this far.
    pair: { prepare: () => answer(messages.codeInvalid) },
  };
}

/** The one table behind typed commands, pickers, `/help` and the platform's menu. */
export class CommandTable {
  readonly #named = new Map<string, Command>();
  /** The commands that a button may run, under their built-in names. */
  readonly #pickable = new Map<string, Command>();
  readonly #prefix: string | undefined;

  constructor(messages: Messages, options: CommandOptions, prefix?: string) {
    this.#prefix = prefix;
    const builtIn = builtInCommands(messages, this);
    for (const [name, command] of Object.entries(builtIn)) {
      const option = options[name] ?? name;
      if (typeof option !== "string") continue;
      this.#add(option, command);
      if (PICKABLE.has(name)) this.#pickable.set(name, command);
    }
    for (const [name, option] of Object.entries(options)) {
      if (typeof option === "object") this.#add(name, fromCustom(name, option));
      else if (!Object.hasOwn(builtIn, name)) {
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

  listed(): { name: string; description: string }[] {
    return [...this.#named].flatMap(([name, { description }]) =>
      description ? [{ name, description }] : [],
    );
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
