import { CofferError, checkKeys } from "@coffer/agent-registry";
import { v7 as newId } from "uuid";
import type { Roster } from "../commit/roster.ts";
import { byAge, Schedules } from "../commit/schedules.ts";
import type { Channel } from "../hosting/channel.ts";
import { timeZoneOf } from "../settings/time-zone.ts";
import { readWhen } from "../settings/when.ts";
import type { Peer, Schedule } from "../store/records.ts";
import { demand } from "../support/demand.ts";
import { checkSchedule } from "../turns/schedule-records.ts";
import { agentNamed } from "./prompt.ts";
import { recipient } from "./recipient.ts";
import type { ScheduleAction, ScheduleOptions, ScheduleStatus } from "./types.ts";

const ACTIONS: readonly ScheduleAction[] = ["run", "pause", "resume", "remove"];

export async function listSchedules(channel: Channel): Promise<ScheduleStatus[]> {
  const { roster, schedules } = await viewOf(channel);
  return schedules
    .all()
    .sort(byAge)
    .flatMap((schedule) => {
      const peer = roster.peer(schedule.peerId);
      return peer ? statusOf(channel, peer, roster, schedule) : [];
    });
}

export async function addSchedule(channel: Channel, options: ScheduleOptions): Promise<ScheduleStatus> {
  checkKeys(options, "A schedule", ["when", "prompt", "to", "agent"]);
  demand(
    typeof options.when === "string" && typeof options.prompt === "string",
    "A schedule's when and prompt",
    "strings",
  );
  const { settings } = channel;
  const { agents } = settings;
  const [peer, { roster, schedules }] = await Promise.all([recipient(channel, options.to), viewOf(channel)]);
  const { rest, ...when } = readWhen(options.when, timeZoneOf(roster.person(peer)), Date.now());
  if (rest)
    throw new CofferError("INVALID_SCHEDULE", `"${rest}" is not part of a time. Give the prompt by itself.`);
  const prompt = settings.clean(options.prompt).trim();
  checkSchedule(prompt, schedules.count(peer.id));
  const preferred = agents.get(peer.preferredAgent) ?? agents.get(settings.defaultAgent);
  const agentKey = agentNamed(
    settings,
    options.agent ?? (preferred ?? (await agents.firstAvailable()))?.key ?? "",
  );
  const schedule = { id: newId(), when, prompt, agentKey };
  await channel.perform({ id: newId(), type: "schedule", action: "create", peerId: peer.id, schedule });
  const stored = (await viewOf(channel)).schedules;
  if (!stored.get(schedule.id)) checkSchedule(prompt, stored.count(peer.id));
  return statusOf(channel, peer, roster, { ...schedule, when: when.text, dueAt: when.firstAt });
}

export async function changeSchedule(
  channel: Channel,
  scheduleId: string,
  action: ScheduleAction,
): Promise<void> {
  demand(ACTIONS.includes(action), "A schedule's action", `one of: ${ACTIONS.join(", ")}`);
  if (!(await viewOf(channel)).schedules.get(scheduleId)) {
    throw new CofferError(
      "NO_SUCH_SCHEDULE",
      `${channel.settings.name} has no schedule with that id. List its schedules to see their ids.`,
    );
  }
  await channel.perform({ id: newId(), type: "schedule", action, scheduleId });
}

/** The leader has both in memory. */
async function viewOf(channel: Channel): Promise<{ roster: Roster; schedules: Schedules }> {
  if (channel.election.serving) return channel.election.serving;
  const [roster, schedules] = await Promise.all([channel.roster(), new Schedules().load(channel.settings)]);
  return { roster, schedules };
}

type Described = Pick<
  Schedule,
  "id" | "threadId" | "when" | "prompt" | "agentKey" | "dueAt" | "paused" | "last"
>;

function statusOf({ settings }: Channel, peer: Peer, roster: Roster, schedule: Described): ScheduleStatus {
  const { id, threadId, when, prompt, agentKey, dueAt, paused, last } = schedule;
  const person = roster.person(peer);
  return {
    channel: settings.name,
    chatId: peer.chatId,
    threadId,
    senderId: peer.senderId,
    senderName: person.name,
    id,
    when,
    prompt,
    agentKey,
    timeZone: timeZoneOf(person),
    nextAt: paused ? undefined : new Date(dueAt),
    paused,
    last,
  };
}
