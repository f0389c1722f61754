import type { Schedule } from "@coffer/admin-api/client";
import { CofferError } from "@coffer/agent-registry";
import { readText } from "../terminal/input.ts";
import { inert, localTime, type Reporting, report } from "../terminal/output.ts";
import { oneLine, table } from "../terminal/table.ts";
import { withClient } from "../wiring/connect.ts";

const PROMPT_CHARACTERS = 60;
const DONE = { run: "queued to run now", pause: "paused", resume: "resumed", remove: "removed" } as const;

type Action = keyof typeof DONE;

interface Target extends Reporting {
  readonly to?: string;
  readonly agent?: string;
}

export async function prompt(
  channel: string,
  typed: string,
  { to, agent, wait, key, json }: Target & { wait?: boolean; key?: string },
): Promise<void> {
  const text = await readText(typed);
  await withClient(
    async (client, gateway) => {
      const receipt = await client.prompt(channel, text, { to, agent, wait, idempotencyKey: key });
      const { turn_id, repeated, turn } = receipt;
      if (json || !turn || turn.reply) {
        await report({ json }, receipt, () => {
          if (turn) return [inert(turn.reply)];
          if (repeated) return [`That key has been used, by turn ${turn_id}. It does not run again.`];
          return [`Queued as turn ${turn_id}.${gateway ? "" : " It runs once a gateway is running."}`];
        });
      }
      if (!wait || turn?.state === "done") return;
      if (!turn) throw new CofferError("TURN_FAILED", `The gateway stopped before turn ${turn_id} ended.`);
      const cause = turn.cause ? `: ${oneLine(turn.cause)}` : ".";
      throw new CofferError("TURN_FAILED", `The turn's state is "${turn.state}"${cause}`);
    },
    { waitsForTurn: wait },
  );
}

export async function schedule(channel: string, when: string, typed: string, options: Target): Promise<void> {
  const { to, agent } = options;
  const text = await readText(typed);
  await withClient(async (client, gateway) => {
    const made = await client.schedule(channel, { when, prompt: text, to, agent });
    await report(options, made, () => [
      `Scheduled as ${made.id}. Next run: ${nextRun(made)}.`,
      !gateway && "It runs only while a gateway is running: coffer start",
    ]);
  });
}

export function schedules(
  channel: string | undefined,
  options: Reporting & Partial<Record<Action, string>>,
): Promise<void> {
  for (const action of ["run", "pause", "resume"] as const) {
    const id = options[action];
    if (id === undefined) continue;
    if (channel !== undefined) return changeSchedule(channel, id, action, options);
    throw new CofferError("INVALID_OPTION", `Name the channel too: coffer schedules CHANNEL --${action} ID`);
  }
  return withClient(async (client) => {
    const list = await client.schedules(channel);
    await report(options, list, () => [list.length > 0 ? listing(list) : "There is no schedule."]);
  });
}

export function changeSchedule(
  channel: string,
  id: string,
  action: Action,
  options: Reporting,
): Promise<void> {
  return withClient(async (client) => {
    await client.changeSchedule(channel, id, action);
    await report(options, { ok: true }, () => [`The schedule is ${DONE[action]}.`]);
  });
}

/** In the schedule's own time zone. The Swedish locale writes times as `2027-01-05 09:00:00`. */
function nextRun({ next_at, paused, time_zone }: Schedule): string {
  if (next_at === null) return `paused ${paused}`;
  return `${new Date(next_at).toLocaleString("sv", { timeZone: time_zone })} ${time_zone}`;
}

function listing(list: readonly Schedule[]): string {
  return table(
    ["SCHEDULE", "CHANNEL", "CHAT", "WHEN", "NEXT RUN", "LAST RUN", "PROMPT"],
    list.map((one) => [
      one.id,
      one.channel,
      one.chat_id,
      one.when,
      nextRun(one),
      one.last_run ? `${one.last_run.state} ${localTime(one.last_run.ended_at)}` : "-",
      one.prompt.length > PROMPT_CHARACTERS
        ? `${one.prompt.slice(0, PROMPT_CHARACTERS).toWellFormed()}…`
        : one.prompt,
    ]),
  );
}
