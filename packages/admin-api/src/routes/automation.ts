import type { ScheduleStatus } from "@coffer/channel-core";
import type * as api from "../client/types.ts";
import { channelNamed } from "../names.ts";
import type { AdminApiOptions } from "../options.ts";
import { isoTime, presentTurn } from "../present.ts";
import { type Route, route } from "../route.ts";
import * as answers from "../schemas/answers.ts";
import * as schemas from "../schemas/automation.ts";

const SCHEDULES = "/api/channels/:name/schedules";
const ACTIONS = [
  ["run", "POST", "/run", "Run a schedule now, unless it is running. Its next time stays"],
  ["pause", "POST", "/pause", "Pause a schedule"],
  ["resume", "POST", "/resume", "Resume a schedule, without the runs that it missed"],
  ["remove", "DELETE", "", "Remove a schedule"],
] as const;

export function automationRoutes({ switchboard, signal: closing }: AdminApiOptions): Route[] {
  const named = (typed: string): string => channelNamed(switchboard, typed);

  /** Undefined if the time is up first, the caller has gone, or the server is closing. */
  async function endOf(turnId: string, wait: true | number, request: Request): Promise<api.Turn | undefined> {
    const patience = new AbortController();
    const giveUp = (): void => patience.abort();
    const timer = wait === true ? undefined : setTimeout(giveUp, wait * 1000);
    for (const signal of [request.signal, closing]) {
      if (signal?.aborted) giveUp();
      signal?.addEventListener("abort", giveUp, { signal: patience.signal });
    }
    try {
      return presentTurn(await switchboard.turnEnded(turnId, patience.signal));
    } catch (error) {
      if (patience.signal.aborted) return undefined;
      throw error;
    } finally {
      clearTimeout(timer);
      giveUp();
    }
  }

  return [
    route(
      {
        method: "POST",
        path: "/api/channels/:name/prompts",
        summary: "Start a turn whose reply goes to a chat",
        headers: {
          "Idempotency-Key": "A prompt whose key has been used on this channel does not run again.",
        },
        body: schemas.newPrompt,
        answer: schemas.promptReceipt,
      },
      async ({ param, body: { text, wait, ...target }, request }) => {
        const idempotencyKey = request.headers.get("idempotency-key") || undefined;
        const channel = named(param("name"));
        const { turnId, repeated } = await switchboard.prompt(channel, text, { ...target, idempotencyKey });
        return { turn_id: turnId, repeated, turn: wait ? await endOf(turnId, wait, request) : undefined };
      },
    ),
    route(
      {
        method: "GET",
        path: "/api/schedules",
        summary: "Every channel's schedules",
        answer: schemas.schedule.array(),
      },
      async () => {
        const lists = await Promise.all(switchboard.health().map(({ name }) => switchboard.schedules(name)));
        return lists.flat().map(presentSchedule);
      },
    ),
    route(
      {
        method: "GET",
        path: SCHEDULES,
        summary: "A channel's schedules, with their next run and last result",
        answer: schemas.schedule.array(),
      },
      async ({ param }) => (await switchboard.schedules(named(param("name")))).map(presentSchedule),
    ),
    route(
      {
        method: "POST",
        path: SCHEDULES,
        summary: "Make a schedule for a chat",
        body: schemas.newSchedule,
        answer: schemas.schedule,
      },
      async ({ param, body }) => presentSchedule(await switchboard.schedule(named(param("name")), body)),
    ),
    ...ACTIONS.map(([action, method, ending, summary]) =>
      route(
        { method, path: `${SCHEDULES}/:id${ending}`, summary, answer: answers.done },
        async ({ param }) => {
          await switchboard.changeSchedule(named(param("name")), param("id").trim().toLowerCase(), action);
          return answers.DONE;
        },
      ),
    ),
  ];
}

function presentSchedule({ last, ...schedule }: ScheduleStatus): api.Schedule {
  return {
    id: schedule.id,
    channel: schedule.channel,
    chat_id: schedule.chatId,
    thread_id: schedule.threadId ?? null,
    sender_id: schedule.senderId,
    sender_name: schedule.senderName,
    when: schedule.when,
    time_zone: schedule.timeZone,
    prompt: schedule.prompt,
    agent_key: schedule.agentKey,
    next_at: schedule.nextAt?.toISOString() ?? null,
    paused: schedule.paused ?? null,
    last_run: last ? { turn_id: last.turnId, state: last.state, ended_at: isoTime(last.at) } : null,
  };
}
