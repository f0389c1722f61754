import { composeReply } from "../delivery/compose.ts";
import type { Command } from "./command.ts";

/** Who ran a command, and where. They have passed the gate. */
export interface CommandInvocation {
  /** What follows the command's name, trimmed. */
  readonly argument: string;
  readonly channel: string;
  readonly chatId: string;
  readonly threadId: string | undefined;
  readonly senderId: string | null;
  readonly conversationId: string | undefined;
}

/** A command of your own. It appears in `/help` and the platform's menu. */
export interface CustomCommand {
  readonly description: string;
  /** Answers in Markdown. It runs once its message is stored, so never twice, and it holds nothing up. */
  run(invocation: CommandInvocation): string | undefined | Promise<string | undefined>;
}

/** By name: a command to add, a new name for a built-in one, or false to drop it. */
export type CommandOptions = Readonly<Record<string, CustomCommand | string | false>>;

export function fromCustom(name: string, custom: CustomCommand): Command {
  return {
    describe: () => custom.description,
    prepare:
      ({ lane, argument }) =>
      (draft) => {
        const { settings, peer } = draft;
        const invocation: CommandInvocation = {
          argument,
          channel: settings.name,
          chatId: peer.chatId,
          threadId: lane.threadId,
          senderId: peer.senderId,
          conversationId: draft.active?.id,
        };
        const runAndAnswer = async (): Promise<void> => {
          try {
            const answer = composeReply(
              settings.adapter,
              settings.clean((await custom.run(invocation)) ?? ""),
            );
            lane.later((next) => {
              if (!next.revoked) next.post(answer, { urgent: true });
            });
          } catch (error) {
            lane.later((next) => next.answer(next.messages.commandFailed(name, settings.describe(error))));
          }
        };
        draft.afterCommit(() => void runAndAnswer());
      },
  };
}
