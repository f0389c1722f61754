import { isCofferError } from "@coffer/agent-registry";
import type { AdapterHost } from "../adapter/channel-adapter.ts";
import { backoff, pause } from "../support/waiting.ts";
import { isLeaseLost } from "./journal.ts";

const LONGEST_PAUSE_MS = 1000;

/** The host for `attach`. Its events come only once, so it keeps each until the store takes it. */
export function attachedHost(host: AdapterHost, signal: AbortSignal): AdapterHost {
  async function persist<Result>(call: () => Promise<Result>): Promise<Result> {
    for (let failures = 1; ; failures++) {
      try {
        return await call();
      } catch (error) {
        if (signal.aborted || !(isLeaseLost(error) || isCofferError(error, "STORE_UNAVAILABLE"))) throw error;
        await pause(backoff(failures, LONGEST_PAUSE_MS), signal);
      }
    }
  }
  return {
    ...host,
    chatMoved: (from, to) => persist(() => host.chatMoved(from, to)),
    receive: (envelope) =>
      persist(() => host.receive(envelope)).catch((error: unknown) =>
        isCofferError(error, "CHANNEL_DISABLED") ? "passed" : Promise.reject(error),
      ),
  };
}
