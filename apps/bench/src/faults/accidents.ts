import type { Chat } from "./bot.ts";
import { AMBUSH_MS, type Mishap, type Play, restart } from "./mishaps.ts";
import { DEFAULT_MODEL } from "./tasks.ts";

const HOUR_MS = 3_600_000;
/** Past this, the gateway takes a message to have waited. */
const LATE_MS = 3200;
const NOTES_IN_BACKLOG = 12;
const OTHER_MODEL = "large";

/** Ordinary accidents, which lose nothing but can give a wrong result. */
export const ACCIDENTS: Readonly<Record<string, Mishap>> = {
  async "a backlog waits out a gap"({ scene, steady }) {
    await scene.stop("SIGKILL");
    const finished = steady.map((chat) => chat.listenFor(/^Back to the default model/));
    const oneByOne = steady.filter(({ bot }) => bot.way.unordered && !bot.way.hasHistory);
    for (const { platform } of scene.bots) platform.expireSession?.();
    for (const chat of steady) if (!oneByOne.includes(chat)) for (const say of backlogOf(chat)) say();
    await scene.pause(LATE_MS);
    await scene.start();
    // Where events can pass one another, a model can only be owed to prompts that came in their places.
    const feed = async (chat: Chat): Promise<void> => {
      for (const say of backlogOf(chat)) {
        await scene.expect("a backlog to be taken", () => chat.isAcknowledged);
        say();
      }
    };
    for (const bot of scene.bots) bot.clearFaults();
    await Promise.all(oneByOne.map(feed));
    await scene.expect("the end of each backlog", () => finished.every((heard) => heard()));
  },

  async "a paste is cut in two"({ scene, dice, steady }) {
    const chats = steady.filter(({ bot }) => bot.way.cutsPastes);
    for (const { bot } of chats) bot.clearFaults();
    await scene.expect("a quiet chat", () => chats.every((chat) => chat.isAcknowledged));
    for (const chat of chats) {
      for (const opening of ["250 items", "/status of the rest"]) {
        const length = dice.pick([3990, dice.between(4090, 4095)]);
        chat.paste((start) => filled(start, length, " total 100"), filled(`${opening} `, 300, " end"));
      }
    }
    await scene.expect("a paste to be taken", () => chats.every((chat) => chat.isAcknowledged));
  },

  async "/approve comes twice"(play) {
    await Promise.all(play.steady.map((chat) => approveTwice(play, chat, play.dice.pick([0, 0, 1700]))));
  },

  async "files change while they wait"(play) {
    for (const chat of play.steady) {
      chat.bot.inject({ kind: "rate-limit", seconds: 1 }, "send", 1);
      for (let count = 0; count < 3; count++) chat.prompt("report");
      attachFile(play, chat);
    }
    await play.scene.pause(play.dice.between(100, 900));
    if (play.dice.oneIn(2)) await restart(play, "SIGKILL");
  },

  async "the disk is full"(play) {
    const { scene, dice, steady, chatter } = play;
    scene.setMachine({ isDiskFull: true });
    await scene.pause(50);
    for (const chat of steady) {
      chat.prompt("report");
      attachFile(play, chat);
    }
    chatter();
    for (const chat of steady) chat.excuseFiles();
    await scene.pause(dice.between(300, 1500));
    scene.setMachine({});
  },

  "the clock jumps ahead, and back": jumpClock(60 * HOUR_MS),
  "the clock jumps back, and ahead": jumpClock(-3 * HOUR_MS),

  async "kill -9 while turns are steered"(play) {
    const { scene, dice, steady } = play;
    const steer = async (chat: Chat, afterMs: number): Promise<void> => {
      chat.prompt("ponder");
      await scene.pause(afterMs);
      chat.steer();
    };
    // Some words find their turn running, some just ending, and some find none.
    const steering = Promise.all(steady.map((chat) => steer(chat, dice.between(0, 600))));
    await Promise.all([steering, scene.pause(dice.between(200, 800)).then(() => restart(play, "SIGKILL"))]);
    await scene.expect("steering words to be taken", () => steady.every((chat) => chat.isAcknowledged));
  },

  "a turn is long, and says so"({ dice, recorded }) {
    const chat = dice.pick(recorded);
    chat.prompt("dwell");
    chat.prompt("answer");
  },
};

/** A day's messages, an hour apart. A platform with history dates them itself, since it keeps them in order. */
function backlogOf(chat: Chat): (() => void)[] {
  const { hasHistory, cutsPastes } = chat.bot.way;
  type Step = (manner: Parameters<Chat["chooseModel"]>[1]) => void;
  const note: Step = (manner) => chat.prompt("answer", manner);
  // So long that it looks like the first part of a paste.
  const long: Step = (manner) => chat.prompt("answer", manner, filled("", 4076, " end"));
  const steps: Step[] = [
    (manner) => chat.prompt("ponder", manner),
    ...(cutsPastes ? [long, long] : []),
    (manner) => chat.chooseModel(OTHER_MODEL, manner),
    ...Array<Step>(NOTES_IN_BACKLOG).fill(note),
    (manner) => chat.chooseModel(DEFAULT_MODEL, manner),
  ];
  return steps.map((step, index) => () => {
    const sentAt = new Date(Date.now() - (steps.length - index) * HOUR_MS);
    step({ isLate: true, ...(hasHistory ? { onlyInHistory: true } : { sentAt }) });
  });
}

/** The second `/approve` was sent with the first, and arrives once the next request is in the chat. */
async function approveTwice({ scene }: Play, chat: Chat, lateMs: number): Promise<void> {
  const [first, second] = [chat.listenFor(/ step 1/), chat.listenFor(/ step 2/)];
  chat.prompt("ask");
  if (!(await scene.within(AMBUSH_MS, first))) return;
  const sentAt = new Date();
  chat.approve(sentAt);
  if (!(await scene.within(AMBUSH_MS, second))) return;
  await scene.pause(lateMs);
  chat.approve(sentAt);
}

/** The clock is wrong for a while, with sends waiting to be retried and sometimes a crash, and is then set right. */
function jumpClock(clockOffsetMs: number): Mishap {
  return async (play) => {
    const { scene, dice, chatter } = play;
    for (const bot of scene.bots) bot.inject({ kind: "server-error" }, "send", 3);
    chatter();
    await scene.pause(dice.between(50, 300));
    scene.setMachine({ clockOffsetMs });
    chatter();
    await scene.pause(dice.between(300, 1200));
    const crash = dice.pick(["never", "before it is right", "once it is right"]);
    if (crash === "before it is right") await restart(play, "SIGKILL");
    scene.setMachine({});
    if (crash === "once it is right") await restart(play, "SIGKILL");
  };
}

function attachFile({ dice }: Play, chat: Chat): void {
  if (chat.bot.way.hasCaptions) chat.prompt("answer", { attached: `${dice.between(0, 1e9)}\n` });
}

function filled(start: string, length: number, end: string): string {
  return start.padEnd(length - end.length, "row 7 ") + end;
}
