import type { Turn } from "../conversation/turn.ts";
import type { Tokens } from "./protocol.ts";

/** A conversation's thread, or the thread of one of its sub-agents. */
export interface Strand {
  readonly threadId: string;
  /** Where its events go. A sub-agent stays with the turn that started it, even when that is over. */
  turn?: Turn;
  /** Codex's id for the turn that it is taking. */
  turnId?: string;
  working: boolean;
  model?: string;
  /** A sub-agent that was started on another model than its parent's. */
  readonly hasOwnModel?: boolean;
  /** The model that the server has put in that one's place for this turn. */
  answeredBy?: string;
  /** Its tokens so far. Unknown for a resumed thread until Codex repeats them. */
  total?: Tokens;
}
