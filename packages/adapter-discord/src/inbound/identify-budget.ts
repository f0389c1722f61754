import { setTimeout as sleep } from "node:timers/promises";
import { type AdapterState, PlatformError } from "@coffer/channel-core";
import { z } from "zod";

const KEY = "identifies";
/** Discord refuses a session that starts within 5 s of the last. */
const SPACING_MS = 5250;
/** After a burst, one every two minutes: at most 740 in any day. */
const BURST = 20;
const EVERY_MS = 120_000;
/** Coffer starts no session once Discord has only this many left for the day. */
export const RESERVED_IDENTIFIES = 100;

/** `repaidAt` is when all the identifies so far would have been made at the steady rate. */
const spent = z.object({ lastAt: z.number(), repaidAt: z.number() }).catch({ lastAt: 0, repaidAt: 0 });

/**
 * Waits until a new session may be started, or throws a `wait`. Discord resets the token of a bot that
 * starts over 1,000 in a day. Our own count is stored, so it holds through a restart loop, and Discord's
 * count covers other programs. Returns the way to count this one, which must resolve before it is sent.
 */
export async function awaitIdentify(
  state: AdapterState,
  limit: { readonly remaining: number; readonly reset_after: number },
  signal: AbortSignal,
): Promise<() => Promise<void>> {
  if (limit.remaining <= RESERVED_IDENTIFIES) {
    throw tooMany(Math.max(limit.reset_after, EVERY_MS), "Stop any other program that uses this token.");
  }
  const saved = spent.parse(await state.get(KEY));
  // A clock that was set back must not keep the bot away for as long.
  const setBackMs = Math.max(saved.lastAt - Date.now(), 0);
  const [lastAt, repaidAt] = [saved.lastAt - setBackMs, saved.repaidAt - setBackMs];
  if (setBackMs > 0) await state.set(KEY, { lastAt, repaidAt });

  const overdrawnMs = repaidAt - (BURST - 1) * EVERY_MS - Date.now();
  if (overdrawnMs > 0) throw tooMany(overdrawnMs, "Then it catches up.");
  const tooSoonMs = lastAt + SPACING_MS - Date.now();
  if (tooSoonMs > 0) await sleep(tooSoonMs, undefined, { signal });
  return () => state.set(KEY, { lastAt: Date.now(), repaidAt: Math.max(repaidAt, Date.now()) + EVERY_MS });
}

function tooMany(ms: number, advice: string): PlatformError {
  return new PlatformError(
    { kind: "wait", ms },
    `The bot has connected so often that Discord could reset its token, so it waits ${Math.ceil(ms / 60_000)} min. ${advice}`,
  );
}
