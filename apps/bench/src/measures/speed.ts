import { type SlackSimulator, startSlackSimulator } from "@coffer/testkit/slack";
import { coffer } from "../contenders/coffer.ts";
import type { Bot, Contender, Setup } from "../contenders/contender.ts";
import { chatSdk, chatSdkOnSlack, grammy } from "../contenders/peers.ts";
import { type Column, type Figure, figure, type Goal, type Measure, type Trial } from "../measure.ts";
import type { Lab } from "../rig/lab.ts";
import { residentMegabytes } from "../rig/processes.ts";
import { type AnyStage, openStage, startOn } from "../rig/stage.ts";
import { percentile } from "../rig/statistics.ts";
import { STALL_MS } from "../rig/traffic.ts";
import { finishMs, oneByOne, PAUSE_MS, replyMs, turnsPerSecond, warmUp } from "../rig/workloads.ts";
import { atLeast, atMost, sideBySide } from "./side-by-side.ts";

export const CHATS = 200;
export const MESSAGES_EACH = 10;
const TIMED_MESSAGES = 100;
/** Long enough for the processor and the database to go idle, as they do between a person's messages. */
const LONG_PAUSE_MS = 100;

type Goals = Partial<Record<"p50" | "p99" | "rate" | "memory", Goal>>;

export const instant: Measure = {
  name: "instant",
  title: "Instant agent",
  note:
    `${TIMED_MESSAGES} messages one at a time across chats, as many in one chat ${PAUSE_MS} ms apart and again ${LONG_PAUSE_MS} ms apart, then ${CHATS} chats × ${MESSAGES_EACH} at once. ` +
    "Coffer and Chat SDK, with its queue strategy, use one Postgres server, whose memory is not counted. " +
    "Only Coffer audits a turn and sends a summary, and its turn is finished only then.",
  repeats: 3,
  columns: columnsFor("echo", {
    p50: atMost(1 / 2, "chat-sdk"),
    p99: atMost(1 / 2, "chat-sdk"),
    rate: atLeast(6, "chat-sdk"),
    memory: atMost(1 / 2, "chat-sdk"),
  }),
};

export const builtin: Measure = {
  name: "builtin",
  title: "Scripted model",
  note:
    "The same messages, through Coffer's builtin agent and the peers' AI SDK. " +
    "Coffer sends the model the whole conversation, Chat SDK its last 20 messages, grammY none.",
  repeats: 3,
  columns: columnsFor("model", { p50: atMost(1 / 1.5, "chat-sdk"), rate: atLeast(2, "chat-sdk") }),
};

export const slack: Measure = {
  name: "slack",
  title: "Instant agent on Slack",
  note:
    "The same messages as with the instant agent, as direct messages over Socket Mode. " +
    "Chat SDK uses its concurrent strategy, so it takes no lock and keeps no order in a chat. " +
    "Coffer acknowledges an event once it is stored, and Chat SDK as it arrives. The simulator repeats none.",
  repeats: 3,
  columns: sideBySide({ coffer: onSlack(coffer), "chat-sdk": onSlack(chatSdkOnSlack) }),
};

function onSlack(contender: Contender<Bot, Setup, SlackSimulator>): Trial {
  return async (lab) => {
    const platform = await lab.own(startSlackSimulator({ mode: "socket", answerTimeoutMs: STALL_MS }));
    const bot = await contender(lab, platform, { agent: "echo" });
    return speedFigures(
      lab,
      await startOn(platform, bot, lab.scaled(CHATS), () => platform.socketCount() > 0),
    );
  };
}

function columnsFor(agent: Setup["agent"], goals: Goals): Column[] {
  const trial = (contender: Contender) => async (lab: Lab) =>
    speedFigures(lab, await openStage(lab, contender, { agent }, lab.scaled(CHATS)), goals);
  return sideBySide({ coffer: trial(coffer), "chat-sdk": trial(chatSdk("queue")), grammy: trial(grammy) });
}

/** The same warm-up and the same load, whatever the bot. */
export async function speedFigures(lab: Lab, stage: AnyStage, goals: Goals = {}): Promise<Figure[]> {
  await warmUp(stage);
  // Both are shown, since a bot that keeps history can get slower as a conversation grows.
  const acrossChats = await oneByOne(stage, lab.scaled(TIMED_MESSAGES));
  const oneChat = { ...stage, owners: [stage.owner] };
  const exchanges = await oneByOne(oneChat, lab.scaled(TIMED_MESSAGES));
  const paused = await oneByOne(oneChat, lab.scaled(TIMED_MESSAGES), LONG_PAUSE_MS);
  const rate = await turnsPerSecond(stage, MESSAGES_EACH);
  return [
    figure("message to reply, p50", percentile(exchanges.map(replyMs), 50), "ms", goals.p50),
    figure("message to reply, p99", percentile(exchanges.map(replyMs), 99), "ms", goals.p99),
    figure("the same with pauses, p50", percentile(paused.map(replyMs), 50), "ms", goals.p50),
    figure("the same with pauses, p99", percentile(paused.map(replyMs), 99), "ms", goals.p99),
    figure("message to end of turn, p50", percentile(exchanges.map(finishMs), 50), "ms"),
    figure("message to reply across chats, p50", percentile(acrossChats.map(replyMs), 50), "ms"),
    figure("throughput", rate, "turns/s", goals.rate),
    figure("memory after the load", residentMegabytes(stage.bot.pid), "MB", goals.memory),
  ];
}
