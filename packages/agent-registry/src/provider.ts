import type { Json } from "./json.ts";
import type { Language } from "./language.ts";
import type { Terminal } from "./terminal.ts";
import type { TurnEvent } from "./turn-event.ts";
import type { ExpectedTurn, Role, TurnRequest, Workplace } from "./turn-request.ts";

/** What an operator should know of an agent, whether or not it is available. */
export interface AgentDetails {
  readonly version?: string;
  /** The login or key that its turns are billed to, described without any secret. */
  readonly payer?: string;
  /** Whether its commands run in a sandbox. Left out for an agent that runs none. */
  readonly sandboxed?: boolean;
  /** Each names something that works less well than it could, and the remedy. */
  readonly warnings?: readonly string[];
}

/** Whether an agent can take a turn. A reason names the cause and the remedy. */
export type Availability = (
  | { readonly available: true }
  | { readonly available: false; readonly reason: string }
) & {
  readonly details?: AgentDetails;
};

/** What `/model` knows of an agent. */
export interface Models {
  /** The operator's default, where it is known without asking the agent. */
  readonly default?: string;
  /** The names to offer. */
  list(): Promise<readonly string[]>;
  /**
   * Present on an agent with a model registry: the id that a typed name stands for, or undefined.
   * Without it, whatever the owner types is passed through unchecked.
   */
  resolve?(name: string): string | undefined;
}

/** A skill, a custom command, or a built-in command that is only a prompt. */
export interface Skill {
  /** Without a slash. */
  readonly name: string;
  readonly description: string;
}

/** The code that runs an agent. All but `run` is optional: present means supported. */
export interface AgentProvider {
  /**
   * Runs one turn. A thrown error's message becomes the cause in the summary. If it is a `CofferError` with
   * the code `USAGE_LIMIT`, the summary offers a hand-over to another agent.
   */
  run(request: TurnRequest): AsyncIterable<TurnEvent>;
  /** Shortens the conversation's context. The request's prompt is empty. */
  compact?(request: TurnRequest): AsyncIterable<TurnEvent>;
  /**
   * Gives words to the conversation's running turn. It resolves true once the agent has taken them into this
   * turn, and false if it never will, in which case they are the next prompt. It settles before the turn's
   * events end. It may be called while a request waits for the owner, or just before that is denied.
   */
  steer?(conversationId: string, text: string): Promise<boolean>;
  /** What `/skills` lists. It must leave out whatever changes the agent's settings or session. */
  skills?(workplace: Workplace): Promise<readonly Skill[]>;
  readonly models?: Models;
  /** Present if it honours `request.effort`. The levels are offered; any other word is passed through. */
  readonly efforts?: readonly string[];
  /** True if it honours `request.planning`. */
  readonly plans?: boolean;
  readonly terminal?: Terminal;
  /** Asked by `/agent` and by status reports, never before a turn. An agent that cannot be confined is unavailable to a member. */
  availability?(language?: Language, role?: Role): Promise<Availability>;
  /** One line for each command that a conversation has running in the background. It answers from memory. */
  background?(conversationId: string): readonly string[];
  /**
   * A turn is likely soon, so start whatever is slow to start. The turn may never come, or may come before this
   * has resolved. It must not call the model or store a session. `release` and `close` end what it started.
   */
  prepare?(expected: ExpectedTurn): Promise<void>;
  /** The chat has moved on to another conversation. Give up what this one holds, once it has nothing running. */
  leave?(conversationId: string): void;
  /** Ends what a conversation still has running between turns, such as background commands. */
  release?(conversationId: string): Promise<void>;
  /** Erases what the agent keeps of a person outside the workspace: these sessions, its memory of them, their caches. */
  forget?(
    workplace: Workplace,
    conversations: readonly { readonly id: string; readonly resume: Json }[],
  ): Promise<void>;
  /** Ends everything that is running. A later `run` starts afresh. */
  close?(): Promise<void>;
}
