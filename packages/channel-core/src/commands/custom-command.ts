import { checkKeys, type Requester } from "@coffer/agent-registry";
import { composeReply } from "../delivery/compose.ts";
import { demand } from "../support/demand.ts";
import type { Decision } from "../turns/lane-draft.ts";
import { takePrompt } from "../turns/prompts.ts";
import { requesterOf } from "../turns/turn-request.ts";
import { answer, type Command, type Invocation } from "./command.ts";

/** Who ran a command, and where. They have passed the gate. */
export interface CommandInvocation extends Requester {
  /** What follows the command's name, trimmed. */
  readonly argument: string;
  readonly conversationId: string | undefined;
}

/** What a command of your own can do besides answering. */
export interface CommandResult {
  /** In Markdown. */
  readonly reply?: string;
  /** They go under the reply. Each runs this command again with its `argument`, which must be short. */
  readonly buttons?: readonly { readonly label: string; readonly argument: string }[];
  /** Runs as if the sender had typed it. */
  readonly prompt?: string;
}

/** A command of your own. It appears in `/help` and the platform's menu. */
export interface CustomCommand {
  readonly description: string;
  /** A string is a reply in Markdown. It runs once its message is stored, so never twice, and it holds nothing up. */
  run(
    invocation: CommandInvocation,
  ): string | CommandResult | undefined | Promise<string | CommandResult | undefined>;
}

/** By name: a command to add, a new name for a built-in one, or false to drop it. */
export type CommandOptions = Readonly<Record<string, CustomCommand | string | false>>;

export function fromCustom(name: string, custom: CustomCommand): Command {
  async function run(invocation: Invocation, conversationId: string | undefined): Promise<Decision> {
    const { lane, argument } = invocation;
    const { messages, describe } = lane.settings;
    try {
      const result = await custom.run({ ...requesterOf(lane), argument, conversationId });
      return await apply(name, invocation, typeof result === "object" ? (result ?? {}) : { reply: result });
    } catch (error) {
      return answer(messages.commandFailed(name, describe(error)));
    }
  }
  return {
    describe: () => custom.description,
    picker: "any agent",
    prepare: (invocation) => (draft) => {
      const conversationId = draft.active?.id;
      draft.afterCommit(
        () => void run(invocation, conversationId).then((decide) => invocation.lane.later(decide)),
      );
    },
  };
}

async function apply(
  name: string,
  { lane, message, picker }: Invocation,
  result: CommandResult,
): Promise<Decision> {
  checkKeys(result, "A command's result", ["reply", "buttons", "prompt"]);
  const { reply = "", buttons: choices = [], prompt } = result;
  const { adapter, clean } = lane.settings;
  demand(
    typeof reply === "string" && typeof (prompt ?? "") === "string",
    "A command's reply and prompt",
    "strings",
  );
  demand(choices.length === 0 || reply.trim() !== "", "A command's reply", "given where it has buttons");
  const buttons = picker(name, choices);
  // Where there is no button for a choice, it can be typed.
  const typed =
    buttons.length < choices.length
      ? choices.map((one) => `- ${one.label}: \`${adapter.commandPrefix ?? "/"}${name} ${one.argument}\``)
      : [];
  const contents = composeReply(adapter, clean([reply, typed.join("\n")].join("\n\n").trimEnd()), buttons);
  const agent = prompt ? await lane.currentAgent() : undefined;
  const { eventId, chatId, chatKind } = message;
  return (draft) => {
    if (draft.revoked) return;
    draft.post(contents, { urgent: true });
    if (prompt) takePrompt(draft, { eventId, chatId, chatKind, text: clean(prompt) }, agent);
  };
}
