import { errorMessage } from "@coffer/agent-registry";
import type { ChannelAdapter, Finding } from "@coffer/channel-core";

const TIMEOUT_MS = 15_000;

/** Tries a channel's credentials, changing nothing. Never rejects. */
export async function checkChannel({ setup }: ChannelAdapter): Promise<Finding[]> {
  if (!setup) return [{ level: "ok", message: "Configured. Its type has no way to check credentials." }];
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    return await setup.check(signal);
  } catch (error) {
    const silence = `Its platform did not answer in ${TIMEOUT_MS / 1000} seconds. Check the network and any proxy.`;
    return [{ level: "error", message: signal.aborted ? silence : errorMessage(error) }];
  }
}
