import type { Json } from "./json.ts";
import type { Workplace } from "./turn-request.ts";

/** A conversation to continue at this process's terminal. */
export interface TerminalRequest {
  readonly conversationId: string;
  readonly workplace: Workplace;
  /** Reads the conversation's resume state. It is called once no turn can change that. */
  resume(): Promise<Json>;
  /** The variables that describe the terminal, such as `TERM`. */
  readonly terminalVariables?: Readonly<Record<string, string>>;
  /** Called if the conversation's running turn must end first. */
  onWait?(): void;
  /** Ends the wait, or the program. */
  readonly signal: AbortSignal;
}

/** A session from a terminal, ready to become a conversation. */
export interface AdoptedSession {
  readonly resume: Json;
  readonly title?: string | null;
}

/** Hands conversations to and from an agent's own terminal program. */
export interface Terminal {
  /**
   * Runs that program on the conversation, and resolves to its exit code. It may be called in another process
   * than the one that runs the turns. Those wait meanwhile, and the next one knows what happened.
   */
  open(request: TerminalRequest): Promise<number>;
  /**
   * Copies the session with that id, or else the newest that was begun in `directory`, so that the terminal's
   * own is never written. Resolves to undefined if there is no such session.
   */
  adopt(
    session: string | undefined,
    directory: string,
    workplace: Workplace,
  ): Promise<AdoptedSession | undefined>;
}
