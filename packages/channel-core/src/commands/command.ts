import type { Button } from "../adapter/capabilities.ts";
import type { Lane } from "../turns/lane.ts";
import type { Decision } from "../turns/lane-draft.ts";
import type { OpenRequest } from "../turns/open-request.ts";

/** One use of a command. */
export interface Invocation {
  readonly lane: Lane;
  readonly argument: string;
  /** The request that the owner could see when their message arrived: the only one that it can answer. */
  readonly shown: OpenRequest<unknown> | undefined;
  /** Buttons that each run `/command argument`, as many as the adapter takes. */
  picker(
    command: string,
    choices: readonly { readonly label: string; readonly argument: string }[],
  ): Button[];
}

/** A row of the command table. */
export interface Command {
  /** Left out of `/help` and the menu without one. */
  readonly description?: string;
  /** Words after it look like a prompt, so the owner is told that no agent got them. */
  readonly takesNoWords?: true;
  /** It does not wait for the agents that earlier commands are asking. */
  readonly hurries?: true;
  /** Reads whatever is slow, and returns what to do in the commit that stores the message. */
  prepare(invocation: Invocation): Decision | Promise<Decision>;
}

/** The decision of a command that changes nothing. */
export function answer(text: string, buttons?: readonly Button[]): Decision {
  return (draft) => draft.answer(text, buttons);
}
