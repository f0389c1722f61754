import { randomBytes } from "node:crypto";
import type { BotMessage, SayOptions } from "@coffer/testkit";
import { coffer } from "../contenders/coffer.ts";
import { type Figure, figure, type Measure } from "../measure.ts";
import type { Lab } from "../rig/lab.ts";
import { residentMegabytes } from "../rig/processes.ts";
import { openStage } from "../rig/stage.ts";
import { median, repeat } from "../rig/statistics.ts";
import { finishMs } from "../rig/workloads.ts";
import { usualAndTenfold } from "./sizes.ts";

const TURNS = 5;

interface LargeTurn {
  /** Options of the echo plugin. */
  readonly agent?: object;
  readonly message?: SayOptions;
  /** Whether what the bot sent in one turn shows that all of the work was done. */
  whole(sent: readonly BotMessage[]): boolean;
}

export const largeReply: Measure = {
  name: "large-reply",
  title: "A large reply",
  note: "Markdown with code blocks. At these sizes it arrives as its beginning and a file.",
  repeats: 1,
  columns: usualAndTenfold(100, "kB", (lab, kilobytes) => {
    const characters = kilobytes * 1000;
    return timeTurns(lab, {
      agent: { extra_characters: characters },
      // Sent as messages, a reply loses its markup, which is about half of this one.
      whole: (sent) =>
        sent.some(({ file }) => file)
          ? sent.some(({ file }) => file && file.content.length > characters)
          : sent.map(({ text }) => text).join("").length > characters / 3,
    });
  }),
};

export const largeAttachment: Measure = {
  name: "large-attachment",
  title: "A large attachment",
  note: "A document from the chat. The agent answers with the size of the file that it was given.",
  repeats: 1,
  columns: usualAndTenfold(2000, "kB", (lab, kilobytes) => {
    const content = randomBytes(kilobytes * 1000);
    return timeTurns(lab, {
      message: { files: [{ name: "data.bin", content }] },
      whole: (sent) => sent.some(({ text }) => text.endsWith(`\n${content.length} bytes`)),
    });
  }),
};

export const manyTools: Measure = {
  name: "many-tools",
  title: "Many tool calls in one turn",
  repeats: 1,
  columns: usualAndTenfold(200, "calls", (lab, tools) =>
    timeTurns(lab, {
      agent: { tools },
      whole: (sent) => sent.some(({ text }) => text.includes(`· ${tools} tool`)),
    }),
  ),
};

async function timeTurns(lab: Lab, { agent, message, whole }: LargeTurn): Promise<Figure[]> {
  const config = { agents: { main: { type: "echo", ...agent } } };
  const { bot, traffic, telegram, owner } = await openStage(lab, coffer, { agent: "echo", config });
  const before = residentMegabytes(bot.pid);
  const [first = Number.NaN, ...later] = await repeat(TURNS, async () => {
    const earlier = telegram.messages().length;
    const exchange = await traffic.turn(owner, message);
    if (!whole(telegram.messages().slice(earlier))) throw traffic.failure("A part of the turn is missing.");
    return finishMs(exchange);
  });
  return [
    figure("message to summary, first turn", first, "ms"),
    figure("message to summary, later turns", median(later), "ms"),
    figure("memory before", before, "MB"),
    figure(`memory after ${TURNS} turns`, residentMegabytes(bot.pid), "MB"),
  ];
}
