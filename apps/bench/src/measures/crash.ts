import { setTimeout as sleep } from "node:timers/promises";
import { coffer } from "../contenders/coffer.ts";
import type { Contender } from "../contenders/contender.ts";
import { openclaw } from "../contenders/openclaw.ts";
import { chatSdk, grammy } from "../contenders/peers.ts";
import { figure, type Measure, type Trial } from "../measure.ts";
import { openStage, untilPolling } from "../rig/stage.ts";
import type { Exchange } from "../rig/traffic.ts";
import { flood } from "../rig/workloads.ts";
import { atMost, sideBySide } from "./side-by-side.ts";

const CHATS = 50;
const MESSAGES_EACH = 4;
const THINK_MS = 200;
// Longer than a dead process holds Chat SDK's lock (30 s) or OpenClaw's lease on a send (60 s).
const PATIENCE_MS = 70_000;
const STRAGGLERS_MS = 3000;

export const crash: Measure = {
  name: "crash",
  title: "kill -9",
  note:
    `${CHATS} chats × ${MESSAGES_EACH} to an agent that takes ${THINK_MS} ms; killed when half are answered, ` +
    `started again, and counted after ${PATIENCE_MS / 1000} s of quiet. Coffer's notice must name the message; ` +
    "any notice from a peer covers its whole chat. Chat SDK's queue keeps what it has not answered for 90 s, " +
    "and answers it if the chat writes again by then, as each does here.",
  repeats: 1,
  together: true,
  columns: sideBySide({
    coffer: trial(coffer),
    "chat-sdk": trial(chatSdk("queue")),
    "chat-sdk-drop": trial(chatSdk("drop")),
    openclaw: trial(openclaw),
    grammy: trial(grammy),
  }),
};

function trial(contender: Contender): Trial {
  return async (lab) => {
    const stage = await openStage(lab, contender, { agent: "echo", thinkMs: THINK_MS }, lab.scaled(CHATS));
    const { bot, traffic, owner } = stage;
    await traffic.turn(owner);

    const half = traffic.replied + (stage.owners.length * MESSAGES_EACH) / 2;
    const sent = flood(stage, MESSAGES_EACH);
    if (!(await traffic.until(() => traffic.replied >= half))) throw traffic.failure("It stalled by itself.");
    await bot.kill();
    while (stage.telegram.isPolling()) await sleep(1);
    await bot.start();
    await untilPolling(stage);

    const count = (test: (exchange: Exchange) => boolean): number => sent.filter(test).length;
    const reported = ({ replies, interrupted, chatId }: Exchange): boolean =>
      replies === 0 && (bot.summarises ? interrupted : traffic.lastNotice(chatId) !== undefined);
    const lost = (exchange: Exchange): boolean => exchange.replies === 0 && !reported(exchange);
    await traffic.until(() => traffic.unfinished === 0, PATIENCE_MS);
    const lostAtFirst = count(lost);

    // Some bots look at what a chat left behind only when it writes again.
    const nudges = flood(stage, 1);
    await traffic.until(() => nudges.every(({ replies }) => replies > 0));
    if (nudges.every(({ replies }) => replies === 0)) throw traffic.failure("It never came back.");
    await traffic.until(() => false, lab.scaled(STRAGGLERS_MS));
    const repeated = count(({ replies }) => replies > 1);
    return [
      figure("messages left with no reply or notice", lostAtFirst, "", atMost(0)),
      figure("the same, once each chat writes again", count(lost), ""),
      figure("unanswered, with a notice", count(reported), ""),
      figure("answered twice", repeated, ""),
    ];
  };
}
