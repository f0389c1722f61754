import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Fields, Workspace } from "./workspace.ts";

/** One event, tap or slash command on its way to the bot. The types are those of Socket Mode's frames. */
export interface Parcel {
  readonly type: "events_api" | "interactive" | "slash_commands";
  readonly channel: string;
  readonly payload: Fields;
  acknowledged?: boolean;
}

/** A way for parcels to reach the bot. */
export interface Transport {
  /** Resolves once the bot has first connected, or given its URL. */
  readonly ready: Promise<unknown>;
  /** One try. True if it was acknowledged in time. */
  attempt(parcel: Parcel, retry: number): Promise<boolean>;
  cutConnections(): void;
}

/** Slack's retries: three for an event, each on its own clock, and none for a tap or a slash command. */
export class Delivery {
  pending = 0;
  readonly #workspace: Workspace;
  readonly #transport: Transport;
  readonly #closing = new AbortController();

  constructor(workspace: Workspace, transport: Transport) {
    this.#workspace = workspace;
    this.#transport = transport;
    setMaxListeners(0, this.#closing.signal);
  }

  async deliver(parcel: Parcel): Promise<void> {
    const { signal } = this.#closing;
    const { faults, settings } = this.#workspace;
    const delays = parcel.type === "events_api" ? settings.retryDelaysMs : [];
    this.pending++;
    await this.#transport.ready;
    for (let retry = 0; !signal.aborted; retry++) {
      const fault = faults.take("receive");
      const isSent = !fault || fault.kind === "lost-response";
      const isTaken = isSent && (await this.#transport.attempt(parcel, retry)) && !fault;
      parcel.acknowledged ||= isTaken;
      if (isTaken || retry >= delays.length) break;
      await sleep(delays[retry], undefined, { signal }).catch(() => {});
    }
    this.pending--;
  }

  close(): void {
    this.#closing.abort();
    this.#transport.cutConnections();
  }
}
