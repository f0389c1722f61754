import type { Chat } from "./bot.ts";
import { Dice } from "./dice.ts";
import type { LaneEvidence } from "./evidence.ts";
import { conclude, type FaultRunOptions } from "./fault-run.ts";
import { judgeUnattended, type UnattendedVerdict } from "./judge-unattended.ts";
import { MISHAPS, type Mishap, type Play, SERVER_MISHAPS } from "./mishaps.ts";
import { withScene } from "./scene.ts";
import { MINUTE_MS, Sources, triggersFor } from "./sources.ts";

/** These drop a repeated send, so that a turn which shows twice has started twice. */
const CHANNELS = ["discord", "feishu"];
const REPEATING_PER_CHANNEL = 3;
/** Longer than the scheduler goes without reading the clock. */
const NOTICE_CLOCK_MS = 5500;

export interface UnattendedReport extends UnattendedVerdict {
  readonly mishaps: Readonly<Record<string, number>>;
  readonly lanes: readonly LaneEvidence[];
  readonly log: string;
}

/** Has schedules fall due and triggers be called on two instances of one database, through rounds of bad luck. */
export function runUnattended(options: Omit<FaultRunOptions, "database">): Promise<UnattendedReport> {
  const triggers = triggersFor(CHANNELS);
  return withScene(
    { ...options, database: "server", channels: CHANNELS, triggers },
    async (first, another) => {
      const instances = [first, another()] as const;
      for (const instance of instances) await instance.start();
      const chats = await Promise.all(first.bots.map((bot) => first.pair(bot)));
      const sources = new Sources(instances, new Dice(options.seed));
      for (const chat of chats)
        for (let count = 0; count < REPEATING_PER_CHANNEL; count++) await sources.schedule(chat, "every 1m");

      const mishaps = await playRounds(sources, chats, options);
      await sources.finish();
      const { lanes } = await conclude(first);
      const { tally, problems } = judgeUnattended(lanes, sources.owed);
      return {
        tally,
        problems: [...instances.flatMap((instance) => instance.problems), ...problems],
        mishaps,
        lanes,
        log: instances.map(({ gateway }) => gateway.output()).join(""),
      };
    },
  );
}

async function playRounds(
  sources: Sources,
  chats: readonly Chat[],
  { rounds, only, onRound }: Omit<FaultRunOptions, "database">,
): Promise<Record<string, number>> {
  const { dice, instances } = sources;
  const all: Record<string, Mishap> = {
    ...Object.fromEntries(
      Object.entries(MISHAPS).filter(([name]) => /^(kill -9$|SIGTERM)| reaches /.test(name)),
    ),
    ...SERVER_MISHAPS,
    async "each instance takes over from the other"() {
      for (const instance of instances) {
        await instance.stop("SIGKILL");
        await instance.pause(1500);
        await instance.start();
      }
    },
    async "both instances are down"({ scene }) {
      await Promise.all(instances.map((instance) => instance.stop("SIGKILL")));
      await scene.pause(dice.between(0, 3000));
      await Promise.all(instances.map((instance) => instance.start()));
    },
    async "the clocks are set back"({ scene }) {
      sources.setClocks(-dice.between(2, 4) * MINUTE_MS);
      await scene.pause(NOTICE_CLOCK_MS);
    },
  };
  const deck = dice.deal(Object.entries(all).filter(([name]) => only?.test(name) ?? true));
  const struck: Record<string, number> = {};
  for (let round = 1; round <= rounds; round++) {
    const [name, mishap] = deck.next().value;
    onRound?.(round, [name]);
    for (const chat of chats) for (const when of ["in 1s", "in 2s"]) await sources.schedule(chat, when);
    const chatter = (): void => {
      for (const chat of chats) sources.callTrigger(chat);
    };
    const play: Play = { scene: dice.pick(instances), dice, recorded: [], bridged: [], steady: [], chatter };
    await play.scene.pause(dice.between(600, 1100));
    chatter();
    await play.scene.pause(dice.between(0, 40));
    await mishap(play);
    struck[name] = (struck[name] ?? 0) + 1;
    await sources.passMinute();
    // Once a run is missed, every later wait would be in vain.
    if (instances.some(({ problems }) => problems.length > 0)) break;
  }
  return struck;
}
