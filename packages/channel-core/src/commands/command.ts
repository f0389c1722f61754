import type { Button } from "../adapter/capabilities.ts";
import type { Envelope } from "../adapter/envelope.ts";
import type { Messages } from "../messages/english.ts";
import type { Lane } from "../turns/lane.ts";
import type { Decision } from "../turns/lane-draft.ts";
import type { OpenRequest } from "../turns/open-request.ts";

/** One use of a command. */
export interface Invocation {
  readonly lane: Lane;
  readonly argument: string;
  /** The message that it came in, with the argument as its text. */
  readonly message: Envelope;
  /** The request that the owner could have read when they sent their message: the only one that it can answer. */
  readonly shown: OpenRequest<unknown> | undefined;
  /** A request was in the chat as the message arrived, but it was sent too early to be meant for that one. */
  readonly isPremature: boolean;
  /** Buttons that each run `/command argument`, as many as the adapter takes. With `agentKey`, only for that agent. */
  picker(
    command: string,
    choices: readonly { readonly label: string; readonly argument: string }[],
    agentKey?: string,
  ): Button[];
}

/** A row of the command table. */
export interface Command {
  /** Left out of `/help` and the menu without one. */
  describe?(messages: Messages): string;
  /**
   * What may follow its name, if not a short argument. With `a prompt`, files and the rest of a paste may too.
   * With `nothing`, words after it look like a prompt, so the owner is told that no agent got them.
   */
  readonly takes?: "nothing" | "a prompt";
  /** If there is none in the owner's own lane, it goes to the lane of an unattended turn that has one. */
  readonly reaches?: "a request" | "a turn";
  /** It does not wait for the agents that earlier commands are asking. */
  readonly hurries?: true;
  /** Set if buttons may run it. The choices for `one agent` mean nothing to another. */
  readonly picker?: "any agent" | "one agent";
  /** Reads whatever is slow, and returns what to do in the commit that stores the message. */
  prepare(invocation: Invocation): Decision | Promise<Decision>;
}

/** The decision of a command that changes nothing. */
export function answer(text: string, buttons?: readonly Button[]): Decision {
  return (draft) => draft.answer(text, buttons);
}
