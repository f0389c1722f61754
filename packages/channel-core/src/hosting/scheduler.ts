import { isCofferError } from "@coffer/agent-registry";
import { Draft } from "../commit/draft.ts";
import type { JobOf } from "../intake/inbox-job.ts";
import { LIMITS } from "../settings/limits.ts";
import { laneIdOf } from "../store/lane-id.ts";
import type { Schedule } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import { MINUTE_MS } from "../support/durations.ts";
import { Timetable } from "../support/timetable.ts";
import type { Lane } from "../turns/lane.ts";
import type { LaneDraft, LaneParts } from "../turns/lane-draft.ts";
import type { Lanes } from "../turns/lanes.ts";
import { advanced, createSchedule, setPaused } from "../turns/schedule-records.ts";
import { queueScheduled, sideOf } from "../turns/unattended.ts";
import { restoredAt } from "./restore.ts";

/** A timer knows nothing of a clock that is changed or a machine that sleeps, so the time is read this often. */
const LONGEST_WAIT_MS = 5000;
const CLOCK_SET_BACK_MS = MINUTE_MS;
/** This long before a run, its agent is told to get ready. The timetable has that under the prefixed id. */
const WARNING_MS = 5000;
const WARNING = "warning ";

/**
 * Fires a channel's schedules on its leader. A run is one commit with an event id made of the schedule and its
 * due time, so the store refuses a repeat. While none is due it only compares two numbers now and then.
 */
export class Scheduler {
  readonly #parts: LaneParts;
  readonly #lanes: Lanes;
  readonly #underWay = new Set<string>();
  readonly #timetable = new Timetable();
  #restoredAt = 0;
  #lastLook = Date.now();
  #isRunning = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(parts: LaneParts, lanes: Lanes) {
    this.#parts = parts;
    this.#lanes = lanes;
    parts.schedules.onChange = (id) => this.#plan(id);
  }

  async load(): Promise<void> {
    const { schedules, settings } = this.#parts;
    [this.#restoredAt] = await Promise.all([restoredAt(settings), schedules.load(settings)]);
  }

  start(): void {
    if (this.#isRunning) return;
    this.#isRunning = true;
    // The clock may have been set back while nothing ran.
    this.#followClockBack(Date.now());
    this.#look();
  }

  stop(): void {
    this.#isRunning = false;
    clearTimeout(this.#timer);
  }

  /** Does what the operator asks of a schedule. */
  async change(job: JobOf<"schedule">): Promise<void> {
    const lane =
      job.action === "create"
        ? this.#lanes.find(job.peerId)
        : this.#laneOf(this.#parts.schedules.get(job.scheduleId));
    const commit = async (): Promise<void> => lane?.transact((draft) => applyChange(draft, job));
    // A run opens a conversation, which must not come between a reply and the one that it continues.
    await (job.action === "run" ? lane?.arrivals.join(commit) : commit());
  }

  #plan(id: string): void {
    const schedule = this.#parts.schedules.get(id);
    // A turn that ends while its owner is being unpaired can save their schedule once more. Firing it removes it.
    const isOrphan = schedule && !this.#parts.roster.peer(schedule.peerId);
    if (isOrphan) this.#lookAt(id, 0);
    else this.#lookAt(id, schedule?.paused ? undefined : schedule?.dueAt);
    const isAhead = schedule && !schedule.paused && schedule.dueAt > Date.now();
    this.#lookAt(WARNING + id, isAhead ? schedule.dueAt - WARNING_MS : undefined);
  }

  #lookAt(id: string, at: number | undefined): void {
    const { earliest } = this.#timetable;
    this.#timetable.set(id, at);
    if (this.#timetable.earliest !== earliest) this.#wait();
  }

  #wait(): void {
    clearTimeout(this.#timer);
    const { earliest } = this.#timetable;
    if (!this.#isRunning || earliest === undefined) return;
    this.#timer = setTimeout(
      () => this.#look(),
      Math.min(Math.max(earliest - Date.now(), 0), LONGEST_WAIT_MS),
    );
  }

  #look(): void {
    const now = Date.now();
    if (now < this.#lastLook - CLOCK_SET_BACK_MS) this.#followClockBack(now);
    this.#lastLook = now;
    for (const id of this.#timetable.takeDue(now)) {
      if (id.startsWith(WARNING)) this.#warn(id.slice(WARNING.length));
      else void this.#fire(id);
    }
    this.#wait();
  }

  #warn(id: string): void {
    const schedule = this.#parts.schedules.get(id);
    if (schedule && schedule.dueAt > Date.now()) void this.#laneOf(schedule)?.expectTurn(schedule.agentKey);
  }

  /** A clock that was far ahead has left the next runs far ahead too. */
  #followClockBack(now: number): void {
    for (const schedule of this.#parts.schedules.all()) {
      this.#plan(schedule.id);
      if ((schedule.plannedAt ?? schedule.createdAt) > now + CLOCK_SET_BACK_MS)
        this.#laneOf(schedule)?.later((draft) => bringForward(draft, schedule.id));
    }
  }

  async #fire(id: string): Promise<void> {
    const { schedules, settings } = this.#parts;
    const schedule = schedules.get(id);
    if (!schedule || this.#underWay.has(id)) return;
    this.#underWay.add(id);
    try {
      await this.#commitRun(schedule);
    } catch (error) {
      settings.report("A schedule could not be run", error);
    }
    this.#underWay.delete(id);
    // Still due, it waits for its last run or for the store. A change to it is noticed sooner.
    if (schedules.get(id) === schedule) this.#lookAt(id, Date.now() + LONGEST_WAIT_MS);
    else this.#plan(id);
  }

  async #commitRun(schedule: Schedule): Promise<void> {
    const { schedules, settings, committer } = this.#parts;
    const { id, dueAt } = schedule;
    const lane = this.#laneOf(schedule);
    if (!lane) {
      const draft = new Draft(settings);
      schedules.remove(draft, schedule);
      return committer.commit(draft);
    }
    // A restored database has forgotten what ran since its backup.
    const mayHaveRun = dueAt < this.#restoredAt;
    // A run stands for all the times that have passed. A time that is skipped stands for none after it.
    const commit = (runs: boolean): Promise<void> =>
      lane.arrivals.join(() =>
        lane.transact((draft) => takeDueTime(draft, id, dueAt, runs, runs ? Date.now() : this.#restoredAt)),
      );
    await commit(!mayHaveRun).catch((error: unknown) =>
      isCofferError(error, "DUPLICATE_EVENT") ? commit(false) : Promise.reject(error),
    );
  }

  #laneOf(schedule: Schedule | undefined): Lane | undefined {
    if (!schedule) return undefined;
    const { id: scheduleId, peerId, threadId, when } = schedule;
    return this.#lanes.find(
      laneIdOf({ peerId, threadId, side: sideOf({ type: "schedule", scheduleId, when }) }),
    );
  }
}

function applyChange(draft: LaneDraft, job: JobOf<"schedule">): void {
  const { schedules, messages } = draft;
  draft.add({ type: "event-received", eventId: job.id });
  if (draft.revoked) return;
  if (job.action === "create") {
    // The caller has checked the limit too, but others may have come in between.
    if (schedules.count(draft.peer.id) >= LIMITS.schedulesPerChat) return;
    const confirmation = createSchedule(draft, job.schedule, "operator");
    draft.say(messages.scheduledByOperator(excerpt(job.schedule.prompt, 200), confirmation), true);
    return;
  }
  const schedule = schedules.get(job.scheduleId);
  if (!schedule) return;
  if (job.action === "remove") schedules.remove(draft, schedule, { actor: "operator", reason: "removed" });
  else if (job.action !== "run") setPaused(draft, schedule, job.action === "pause");
  else if (!isBusy(draft)) queueScheduled(draft, schedule);
}

function isBusy({ running, queue }: LaneDraft): boolean {
  return [running, ...queue].some((turn) => turn?.origin !== undefined);
}

/** While its last run goes on, a schedule stays due. That run's end saves it, which has it looked at again. */
function takeDueTime(draft: LaneDraft, id: string, dueAt: number, runs: boolean, coversUntil: number): void {
  const schedule = draft.schedules.get(id);
  if (schedule?.dueAt !== dueAt || schedule.paused || draft.revoked || isBusy(draft)) return;
  const next = advanced(draft, schedule, Math.max(dueAt, coversUntil));
  if (next) draft.schedules.save(draft, next);
  else draft.schedules.remove(draft, schedule);
  if (runs) {
    draft.add({ type: "event-received", eventId: `schedule ${id} ${dueAt}` });
    queueScheduled(draft, schedule, dueAt);
  } else if (!next) draft.say(draft.messages.scheduleSkipped(excerpt(schedule.prompt, 200)));
}

function bringForward(draft: LaneDraft, id: string): void {
  const schedule = draft.schedules.get(id);
  const next = schedule && advanced(draft, schedule, Date.now());
  if (next && next.dueAt < schedule.dueAt) draft.schedules.save(draft, next);
}
