import { setTimeout as sleep } from "node:timers/promises";
import type { ChatPlatform, Person } from "@coffer/testkit";
import { startTelegramSimulator, type TelegramSimulator } from "@coffer/testkit/telegram";
import type { Bot, Contender, Setup } from "../contenders/contender.ts";
import type { Lab } from "./lab.ts";
import { STALL_MS, Traffic } from "./traffic.ts";

/** A running bot on a simulator of its own, of any platform. */
export interface AnyStage<Running extends Bot = Bot> {
  readonly bot: Running;
  /** Whether a message would reach the bot at once. */
  isListening(): boolean;
  readonly traffic: Traffic;
  /** Each has a private chat that the bot answers. */
  readonly owners: readonly Person[];
  /** The first of them. */
  readonly owner: Person;
}

export interface Stage<Running extends Bot = Bot> extends AnyStage<Running> {
  readonly telegram: TelegramSimulator;
}

export async function openStage<Running extends Bot, Options extends Setup>(
  lab: Lab,
  contender: Contender<Running, Options>,
  setup: NoInfer<Options>,
  chats = 1,
): Promise<Stage<Running>> {
  const telegram = await lab.own(startTelegramSimulator({ logCalls: false }));
  const bot = await contender(lab, telegram, setup);
  return { ...(await startOn(telegram, bot, chats, () => telegram.isPolling())), telegram };
}

/** Starts the bot, and lets in the owners of that many chats. */
export async function startOn<Running extends Bot>(
  platform: ChatPlatform,
  bot: Running,
  chats: number,
  isListening: () => boolean,
): Promise<AnyStage<Running>> {
  const traffic = new Traffic(platform, bot);
  const owners = Array.from({ length: chats }, (_, index) => ownerAt(index));
  const stage = { bot, isListening, traffic, owners, owner: ownerAt(0) };
  await bot.start();
  await untilPolling(stage);
  await bot.admit?.(owners, traffic);
  return stage;
}

/** Waits until the bot has taken all that was there, and asks for more. */
export async function untilPolling({ bot, isListening, traffic }: AnyStage): Promise<void> {
  const deadline = performance.now() + STALL_MS + bot.settleMs;
  while (!isListening()) {
    if (performance.now() > deadline) throw traffic.failure("It is not listening for messages.");
    await sleep(5);
  }
}

export function ownerAt(index: number): Person {
  return { id: `${100_000 + index}`, name: "Owner" };
}
