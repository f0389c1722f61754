import { CofferError } from "@coffer/agent-registry";
import { v7 as newId } from "uuid";
import { LIMITS } from "../settings/limits.ts";
import { nextRun } from "../settings/recurrence.ts";
import { formatTime, timeZoneOf } from "../settings/time-zone.ts";
import type { When } from "../settings/when.ts";
import type { Schedule, Turn } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import type { LaneDraft } from "./lane-draft.ts";

const PROMPT_CHARACTERS = 80;

/** What a new schedule is made from. */
export interface NewSchedule extends Pick<Schedule, "prompt" | "agentKey" | "choices"> {
  readonly id?: string;
  readonly when: When;
}

/** Throws `INVALID_SCHEDULE` or `TOO_MANY_SCHEDULES` unless a chat that has `count` can have this one too. */
export function checkSchedule(prompt: string, count: number): void {
  if (!prompt.trim() || prompt.length > LIMITS.schedulePromptCharacters) {
    throw new CofferError("INVALID_SCHEDULE", {
      en: `After the time, say what the agent should do, in at most ${LIMITS.schedulePromptCharacters} characters.`,
      zh: `请在时间后面写明要智能体做什么，最多 ${LIMITS.schedulePromptCharacters} 个字符。`,
    });
  }
  if (count >= LIMITS.schedulesPerChat) {
    throw new CofferError("TOO_MANY_SCHEDULES", {
      en: `A chat can have ${LIMITS.schedulesPerChat} schedules. Remove one first.`,
      zh: `每个聊天最多可以有 ${LIMITS.schedulesPerChat} 个定时任务。请先删除一个。`,
    });
  }
}

/** Stores and audits a schedule for the draft's chat, and returns the confirmation for it. */
export function createSchedule(
  draft: LaneDraft,
  { id = newId(), when, ...fields }: NewSchedule,
  actor: string,
): string {
  const { peer, threadId, schedules } = draft;
  const { recurrence, firstAt } = when;
  const schedule: Schedule = {
    id,
    peerId: peer.id,
    threadId,
    when: when.text,
    recurrence,
    startAt: recurrence && "everyMs" in recurrence ? firstAt - recurrence.everyMs : firstAt,
    dueAt: firstAt,
    createdAt: Date.now(),
    failures: 0,
    ...fields,
  };
  schedules.save(draft, schedule);
  draft.audit("CHANNEL_SCHEDULE_CREATED", actor, {
    schedule_id: id,
    chat_id: peer.chatId,
    sender_id: peer.senderId,
    agent_key: schedule.agentKey,
    when: schedule.when,
  });
  return draft.messages.scheduled(
    schedules.count(peer.id) + 1,
    localTime(draft, firstAt),
    timeZoneOf(draft.person),
  );
}

/** The chat's schedules, numbered from 1. */
export function listSchedules(draft: LaneDraft): string {
  const rows = draft.schedules.of(draft.peer.id).map((schedule, index) => ({
    number: index + 1,
    when: schedule.when,
    prompt: excerpt(schedule.prompt, PROMPT_CHARACTERS),
    next: schedule.paused ? undefined : localTime(draft, schedule.dueAt),
  }));
  return rows.length > 0
    ? draft.messages.schedules(rows, timeZoneOf(draft.person))
    : draft.messages.noSchedules;
}

/** The schedule with its first due time after `after`, or undefined if it has no more. */
export function advanced(draft: LaneDraft, schedule: Schedule, after: number): Schedule | undefined {
  const { recurrence, startAt } = schedule;
  const dueAt = recurrence && nextRun(recurrence, timeZoneOf(draft.person), startAt, after);
  return dueAt === undefined ? undefined : { ...schedule, dueAt, plannedAt: Date.now() };
}

/** The times that went by during a pause are left out, unless there was only one. */
export function setPaused(draft: LaneDraft, schedule: Schedule, paused: boolean): void {
  if (paused === (schedule.paused !== undefined)) return;
  const resumed = advanced(draft, schedule, Date.now()) ?? schedule;
  draft.schedules.save(
    draft,
    paused ? { ...schedule, paused: "by request" } : { ...resumed, paused: undefined, failures: 0 },
  );
}

/** Has the person's times of day follow their new time zone. */
export function followTimeZone(draft: LaneDraft): void {
  for (const schedule of draft.roster.peersOf(draft.person.key).flatMap(({ id }) => draft.schedules.of(id))) {
    const moved = schedule.dueAt > Date.now() && advanced(draft, schedule, Date.now());
    if (moved && moved.dueAt !== schedule.dueAt) draft.schedules.save(draft, moved);
  }
}

/**
 * Keeps a scheduled turn's result with its schedule, and pauses one that keeps failing.
 * A run that a person or a restart cut short says nothing about the schedule, so it is no failure.
 */
export function noteScheduledResult(draft: LaneDraft, turn: Turn, wasCutShort = false): void {
  const schedule = turn.origin?.type === "schedule" ? draft.schedules.get(turn.origin.scheduleId) : undefined;
  if (!schedule) return;
  const failures = turn.state === "done" ? 0 : schedule.failures + (wasCutShort ? 0 : 1);
  const pauses = !schedule.paused && failures >= LIMITS.scheduleFailures;
  const last = { turnId: turn.id, state: turn.state, at: turn.endedAt ?? Date.now() };
  draft.schedules.save(draft, { ...schedule, failures, last, ...(pauses && { paused: "after failures" }) });
  if (!pauses) return;
  const number = draft.schedules.of(schedule.peerId).indexOf(schedule) + 1;
  draft.say(
    draft.messages.schedulePausedItself(number, excerpt(schedule.prompt, PROMPT_CHARACTERS), failures),
  );
}

export function localTime({ person, settings }: Pick<LaneDraft, "person" | "settings">, at: number): string {
  return formatTime(at, timeZoneOf(person), settings.language);
}
