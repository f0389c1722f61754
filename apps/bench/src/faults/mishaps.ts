import type { Fault } from "@coffer/testkit";
import type { Chat } from "./bot.ts";
import type { Dice } from "./dice.ts";
import type { Scene } from "./scene.ts";
import { STRAGGLER } from "./tasks.ts";

/** A mishap waits this long for its moment, and then strikes anyway. */
export const AMBUSH_MS = 8000;

/** What a mishap works with. */
export interface Play {
  readonly scene: Scene;
  readonly dice: Dice;
  /** The chats of the recording agent, and those of Claude Code. */
  readonly recorded: readonly Chat[];
  readonly bridged: readonly Chat[];
  /** One recorded chat on each channel whose owner never stops a turn, so every outcome there is certain. */
  readonly steady: readonly Chat[];
  /** Has many owners write at once. */
  chatter(): void;
}

/** Each is over when it resolves, but for the faults that it leaves waiting on a platform. */
export type Mishap = (play: Play) => void | Promise<void>;

export const MISHAPS: Readonly<Record<string, Mishap>> = {
  "kill -9": (play) => restart(play, "SIGKILL"),

  async "kill -9 as a message reaches the platform"(play) {
    const { scene, dice } = play;
    let countdown = dice.between(1, 8);
    let stopped: Promise<void> | undefined;
    const strike = (): void => {
      if (--countdown > 0) return;
      stopped ??= scene.stop("SIGKILL");
      stopped.catch(() => {});
    };
    const unsubscribes = scene.bots.map(({ platform }) => platform.onMessage(strike));
    await scene.within(AMBUSH_MS, () => stopped !== undefined);
    for (const unsubscribe of unsubscribes) unsubscribe();
    await (stopped ?? scene.stop("SIGKILL"));
    await scene.start();
  },

  async "kill -9, and again while it starts"({ scene, dice }) {
    await scene.stop("SIGKILL");
    const starting = scene.gateway.spawn(["start"]);
    await scene.pause(dice.between(100, 2000));
    starting.child.kill("SIGKILL");
    const { code, stderr } = await starting.ended;
    if (code !== null) scene.problems.push(`The gateway did not start after a crash. ${stderr}`);
    await scene.buryGateway();
    await scene.start();
  },

  async "kill -9 while Claude Code runs a command"(play) {
    await keepClaudeCodeBusy(play);
    play.chatter();
    await restart(play, "SIGKILL");
  },

  SIGTERM: (play) => restart(play, "SIGTERM"),

  async "Claude Code dies"(play) {
    await keepClaudeCodeBusy(play);
    for (const { pid, command } of await play.scene.gateway.processes()) {
      try {
        if (command.includes("--input-format")) process.kill(pid, "SIGKILL");
      } catch {
        // It has just ended by itself.
      }
    }
  },

  "the platforms' connections are cut"({ scene }) {
    for (const bot of scene.bots) bot.cutConnections();
  },
  "the platforms answer 429": spoil({ kind: "rate-limit", seconds: 1 }),
  "the platforms answer 5xx": spoil({ kind: "server-error" }),
  "the platforms do not answer": spoil({ kind: "silence" }),
  "the platforms reset a call": spoil({ kind: "reset" }),
  "responses are lost": spoil({ kind: "lost-response" }),

  "events are redelivered"({ scene, dice }) {
    for (const chat of scene.chats) chat.redeliver(dice.between(1, 12));
  },
  "events are reordered"({ recorded }) {
    for (const chat of recorded) chat.promptInReverse(["answer", "ponder", "garble"]);
  },
  "a queue overflows"({ recorded, steady, dice }) {
    const chat = dice.pick(recorded);
    chat.prompt("ponder");
    for (let count = dice.between(11, 15); count > 0; count--) chat.prompt("answer");
    if (dice.oneIn(2) && !steady.includes(chat)) chat.command();
  },
};

export const SERVER_MISHAPS: Readonly<Record<string, Mishap>> = {
  async "Postgres restarts"({ scene, dice, chatter }) {
    await scene.server?.postgres.stop();
    chatter();
    await scene.pause(dice.between(0, 1000));
    await scene.server?.postgres.start();
  },
  "the database's connections are cut": ({ scene }) => scene.server?.network.cut(),

  async "the database's responses are lost"({ scene, dice, chatter }) {
    scene.server?.network.blackHole("responses");
    chatter();
    await scene.pause(dice.between(20, 900));
    scene.server?.network.cut();
    scene.server?.network.heal();
  },

  async "kill -9 while the database is away"({ scene, dice, chatter }) {
    scene.server?.network.refuse();
    chatter();
    await scene.pause(dice.between(20, 900));
    await scene.stop("SIGKILL");
    scene.server?.network.heal();
    await scene.start();
  },
};

export async function restart({ scene, dice, chatter }: Play, signal: "SIGKILL" | "SIGTERM"): Promise<void> {
  await scene.stop(signal);
  if (dice.oneIn(2)) chatter();
  await scene.start();
}

async function keepClaudeCodeBusy({ scene, dice, bridged }: Play): Promise<void> {
  dice.pick(bridged).prompt("ponder");
  await scene.within(AMBUSH_MS, async () => {
    await scene.pause(100);
    return (await scene.gateway.processes()).some(({ command }) => command === STRAGGLER);
  });
}

function spoil(fault: Fault): Mishap {
  return ({ scene, dice, chatter }) => {
    for (const bot of scene.bots) bot.inject(fault, dice.oneIn(3) ? "receive" : "send", dice.between(1, 2));
    chatter();
  };
}
