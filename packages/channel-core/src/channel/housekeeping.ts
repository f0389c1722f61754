import type { HeldContext } from "../context.ts";
import { clearOldAttachments } from "../files/attachment-folder.ts";
import { LIMITS } from "../limits.ts";
import { isLeaseLost } from "./journal.ts";

const TIDY_EVERY_MS = 60_000;
const TIDIES_PER_PRUNE = 60;

/** Has memory tidied each minute, and the store and the workspace each hour, until the timer is cleared. */
export function keepTidy(context: HeldContext, tidyMemory: () => void): NodeJS.Timeout {
  const { store, name, workspace } = context;
  let tidies = 0;
  return setInterval(() => {
    tidyMemory();
    if (tidies++ % TIDIES_PER_PRUNE > 0) return;
    inBackground(context, store.prune(name, Date.now() - LIMITS.eventMemoryMs));
    inBackground(context, clearOldAttachments(workspace));
  }, TIDY_EVERY_MS);
}

export function inBackground({ logger, describe, name: channel }: HeldContext, chore: Promise<void>): void {
  chore.catch((error: unknown) => {
    if (!isLeaseLost(error)) logger.warn({ channel, cause: describe(error) }, "A background chore failed");
  });
}
