import type { Switchboard } from "@coffer/channel-core";
import { type DestinationStream, type Logger, pino } from "pino";
import { colourful, inert } from "../terminal/output.ts";

export type { Logger };

/** Logs to standard output: readable on a terminal, and one JSON object a line anywhere else. */
export async function createLogger(level: string, redact: (text: string) => string): Promise<Logger> {
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      hooks: { streamWrite: (line) => inert(redact(line)) },
    },
    process.stdout.isTTY ? await readableStream() : process.stdout,
  );
}

/** Adds pairings and turns, without their text, to what the switchboard logs by itself. */
export function logEvents(switchboard: Switchboard, logger: Logger): void {
  for (const [event, message] of [
    ["paired", "Paired"],
    ["unpaired", "Unpaired"],
  ] as const) {
    switchboard.on(event, ({ channel, peer }) =>
      logger.info({ channel, chat: peer.chatId, sender: peer.senderId }, message),
    );
  }
  switchboard.on("turn-ended", ({ channel, turn: { id, agentKey, state, tools, startedAt, endedAt } }) => {
    const ms = startedAt && endedAt ? endedAt - startedAt : undefined;
    logger.info({ channel, agent: agentKey, state, tools, ms, turn: id }, "Turn ended");
  });
}

async function readableStream(): Promise<DestinationStream> {
  const { prettyFactory } = (await import("pino-pretty")).default;
  const format = prettyFactory({ colorize: colourful, singleLine: true, translateTime: "SYS:HH:MM:ss" });
  const parse = (line: string): object =>
    JSON.parse(line, (_, value) => (typeof value === "string" ? inert(value) : value));
  return { write: (line) => process.stdout.write(format(parse(line))) };
}
