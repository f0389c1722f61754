import { setTimeout as sleep } from "node:timers/promises";
import type { Person } from "@coffer/testkit";
import { type AnyStage, untilPolling } from "./stage.ts";
import { repeat, time } from "./statistics.ts";
import type { Exchange } from "./traffic.ts";

// Lets a bot finish what it does after a reply, so that none of it is charged to the next message.
export const PAUSE_MS = 10;

export const replyMs = ({ sentAt, repliedAt }: Exchange): number => repliedAt - sentAt;
export const finishMs = ({ sentAt, finishedAt }: Exchange): number => finishedAt - sentAt;

/** Sends messages to an idle bot, going round the chats. */
export function oneByOne(stage: AnyStage, messages: number, pauseMs: number = PAUSE_MS): Promise<Exchange[]> {
  return repeat(messages, async (index) => {
    await sleep(pauseMs);
    await untilPolling(stage);
    return stage.traffic.turn(stage.owners[index % stage.owners.length] as Person);
  });
}

/** Issues all the messages in one instant: the first of every chat, then the second, and so on. */
export function flood({ traffic, owners }: AnyStage, each: number): Exchange[] {
  return Array.from({ length: each }, () => owners.map((owner) => traffic.send(owner))).flat();
}

export async function turnsPerSecond(stage: AnyStage, each: number): Promise<number> {
  const ms = await time(() => {
    flood(stage, each);
    return stage.traffic.drain();
  });
  return (stage.owners.length * each * 1000) / ms;
}

/** Opens every chat's conversation, fills connection pools and gets the hot paths compiled. */
export async function warmUp(stage: AnyStage): Promise<void> {
  await repeat(3, () => turnsPerSecond(stage, 1));
  await oneByOne(stage, 10);
}

/** Stops the bot in good order, and times its start until a message that waited has its reply. */
export async function restartToReplyMs({ bot, traffic, owner }: AnyStage): Promise<number> {
  await bot.stop();
  const waiting = traffic.send(owner);
  await bot.start();
  await traffic.drain();
  return replyMs(waiting);
}
