import type { Workplace } from "@coffer/agent-registry";
import type { SharedProcess } from "../process/shared-process.ts";
import type { Connection } from "./connection.ts";
import { Occupant } from "./sandbox/occupant.ts";

/**
 * A person's process, started before their turn. It gets no session until then, since the protocol does not say
 * whether an agent stores one that has had no prompt.
 */
export class HeadStart {
  /** Refuses each host that the process asks for, since no owner is there yet. The turn then starts a new process. */
  readonly occupant: Occupant = new Occupant({
    approve: async () => {
      this.#hasAsked = true;
      return false;
    },
  });
  readonly ready: Promise<void>;
  readonly #shared: SharedProcess<Connection>;
  readonly #stamp: string;
  readonly #starting = new AbortController();
  readonly #needed = new AbortController();
  #hasAsked = false;
  #ending: Promise<void> | undefined;

  constructor(shared: SharedProcess<Connection>, { workspace, requester }: Workplace, stamp: string) {
    this.#shared = shared;
    this.#stamp = stamp;
    const claimant = { person: requester?.personId, needed: this.#needed.signal };
    // If it fails, the turn tries again and reports why.
    this.ready = shared
      .use({ workspace, signal: this.#starting.signal, claimant }, async () => {})
      .catch(() => {});
  }

  /** Call it as a turn comes. The process is ended if one that started now would differ. */
  handOver(stamp: () => string): Promise<void> {
    this.#ending ??= this.#hasAsked || stamp() !== this.#stamp ? this.cancel() : Promise.resolve();
    return this.#ending;
  }

  cancel(): Promise<void> {
    this.#starting.abort();
    return this.#shared.stop();
  }
}
