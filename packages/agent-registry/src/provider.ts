import type { TurnEvent } from "./turn-event.ts";
import type { TurnRequest } from "./turn-request.ts";

/** Whether an agent can take a turn. A reason names the cause and the remedy. */
export type Availability =
  { readonly available: true } | { readonly available: false; readonly reason: string };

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

/** The code that runs an agent. All but `run` is optional: present means supported. */
export interface AgentProvider {
  /** Runs one turn. A thrown error's message becomes the cause in the summary. */
  run(request: TurnRequest): AsyncIterable<TurnEvent>;
  /** Shortens the conversation's context. The request's prompt is empty. */
  compact?(request: TurnRequest): AsyncIterable<TurnEvent>;
  readonly models?: Models;
  /** Asked by `/agent` and by status reports, never before a turn. */
  availability?(): Promise<Availability>;
  /** Ends what a conversation still has running between turns, such as background commands. */
  release?(conversationId: string): Promise<void>;
  /** Ends everything that is running. A later `run` starts afresh. */
  close?(): Promise<void>;
}
