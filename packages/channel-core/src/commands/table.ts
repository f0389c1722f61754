import { CofferError } from "@coffer/agent-registry";
import type { CommandSpelling, Messages } from "../messages.ts";
import { agentCommand } from "./agent.ts";
import type { Command } from "./command.ts";
import { historyCommand, newCommand, resumeCommand } from "./conversation.ts";
import { type CommandOptions, fromCustom } from "./custom-command.ts";
import { modelCommand } from "./model.ts";
import { helpCommand, statusCommand, usageCommand } from "./reports.ts";
import { approveCommand, compactCommand, denyCommand, retryCommand, stopCommand } from "./turn.ts";

const NAME = /^[a-z0-9_]{1,32}$/;
const PICKABLE = new Set(["agent", "model", "resume"]);

function builtInCommands(messages: Messages): Record<string, Command> {
  return {
    agent: { description: messages.describeAgent, run: agentCommand },
    model: { description: messages.describeModel, run: modelCommand },
    new: { description: messages.describeNew, run: newCommand, takesNoWords: true },
    stop: { description: messages.describeStop, run: stopCommand, takesNoWords: true, interrupts: true },
    retry: { description: messages.describeRetry, run: retryCommand, takesNoWords: true },
    compact: { description: messages.describeCompact, run: compactCommand, takesNoWords: true },
    status: { description: messages.describeStatus, run: statusCommand },
    history: { description: messages.describeHistory, run: historyCommand },
    resume: { description: messages.describeResume, run: resumeCommand },
    usage: { description: messages.describeUsage, run: usageCommand },
    approve: { description: messages.describeApprove, run: approveCommand },
    deny: { description: messages.describeDeny, run: denyCommand, takesNoWords: true },
    help: { description: messages.describeHelp, run: helpCommand },
    start: { run: helpCommand },
    // The gate takes an open code, so only other ones get this far.
    pair: { run: (draft) => draft.answer(messages.codeInvalid) },
  };
}

/** How messages are to spell the built-in commands under these options. */
export function commandSpelling(options: CommandOptions): CommandSpelling {
  return (name) => `/${typeof options[name] === "string" ? options[name] : name}`;
}

/** The one table behind typed commands, pickers, `/help` and the platform's menu. */
export class CommandTable {
  readonly #named = new Map<string, Command>();
  readonly #pickable = new Map<string, Command>();

  constructor(messages: Messages, options: CommandOptions) {
    const builtIn = builtInCommands(messages);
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

  named(name: string): Command | undefined {
    return this.#named.get(name);
  }

  /** A command that a button may run, under its built-in name. */
  pickable(name: string): Command | undefined {
    return this.#pickable.get(name);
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
