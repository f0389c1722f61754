import type { Workplace } from "@coffer/agent-registry";
import type { SessionRequest } from "./recap.ts";
import type { Emit } from "./turn-stream.ts";

export type TurnKind = "prompt" | "compact";

/** A conversation as a CLI holds it in memory. It is safe from eviction until its first `run`. */
export interface Session {
  /** False when it is closing, or must be opened anew for this request. */
  fits(request: Workplace): boolean;
  /** Fails with AGENT_REQUEST_REFUSED if the model's server finds fault with the request's content. */
  run(kind: TurnKind, request: SessionRequest, emit: Emit): Promise<void>;
  /** As the provider's `steer`, but never called before `run`. `TurnTaking.steer` does most of it. */
  steer?(text: string): Promise<boolean>;
  /** One line for each command that it has running in the background. */
  background?(): readonly string[];
  /** Lets a session that has had no turn be evicted, until the returned function is called. */
  standBy(): () => void;
  /** True while closing it would end no work. A session that cannot tell is kept until it has been idle. */
  isAtRest?(): boolean;
  /** Interrupts its turn and ends all that it started. It may be called twice, and never rejects. */
  close(): Promise<void>;
  /** The process that writes it, which may outlive a gateway that is killed. */
  readonly pid?: number;
  /** Resolves once it is closed, evicted or dead. */
  readonly ended: Promise<unknown>;
}
