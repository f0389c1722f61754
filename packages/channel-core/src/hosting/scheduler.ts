import { isCofferError } from "@coffer/agent-registry";
import { laneIdOf } from "../delivery/destination.ts";
import type { JobOf } from "../intake/inbox-job.ts";
import type { Schedule } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import type { Lane } from "../turns/lane.ts";
import type { LaneDraft, LaneParts } from "../turns/lane-draft.ts";
import type { Lanes } from "../turns/lanes.ts";
import { advanced, createSchedule, setPaused } from "../turns/schedule-records.ts";
import { queueScheduled, sideOf } from "../turns/unattended.ts";
import { restoredAt } from "./restore.ts";

/** A timer knows nothing of a clock that is changed or a machine that sleeps, so the time is read this often. */
const LONGEST_WAIT_MS = 5000;
const CLOCK_SET_BACK_MS = 60_000;

/**
 * Fires a channel's schedules on its leader. A run is one commit with an event id made of the schedule and its
 * due time, so the store refuses a repeat. While none is due it only compares two numbers now and then.
 */
export class Scheduler {
  readonly #parts: LaneParts;
  readonly #lanes: Lanes;
  readonly #underWay = new Set<string>();
  #restoredAt = 0;
  #nextAt = Number.POSITIVE_INFINITY;
  #lastLook = Date.now();
  #isRunning = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(parts: LaneParts, lanes: Lanes) {
    this.#parts = parts;
    this.#lanes = lanes;
    parts.schedules.onSaved = ({ dueAt }) => this.#lookAt(dueAt);
  }

  async load(): Promise<void> {
    const { schedules, settings } = this.#parts;
    [this.#restoredAt] = await Promise.all([restoredAt(settings), schedules.load(settings)]);
  }

  start(): void {
    if (this.#isRunning) return;
    this.#isRunning = true;
    this.#nextAt = 0;
    this.#look();
  }

  stop(): void {
    this.#isRunning = false;
    clearTimeout(this.#timer);
  }

  /** Does what the operator asks of a schedule. */
  async change(job: JobOf<"schedule">): Promise<void> {
    const { schedules } = this.#parts;
    const lane =
      job.action === "create" ? this.#lanes.find(job.peerId) : this.#laneOf(schedules.get(job.scheduleId));
    await lane?.transact((draft) => {
      draft.add({ type: "event-received", eventId: job.id });
      if (job.action === "create") {
        draft.say(
          draft.messages.scheduledByOperator(
            excerpt(job.schedule.prompt, 200),
            createSchedule(draft, job.schedule, "operator"),
          ),
          true,
        );
        return;
      }
      const schedule = schedules.get(job.scheduleId);
      if (!schedule) return;
      if (job.action === "remove")
        schedules.remove(draft, schedule, { actor: "operator", reason: "removed" });
      else if (job.action !== "run") setPaused(draft, schedule, job.action === "pause");
      else if (!isBusy(draft)) queueScheduled(draft, schedule);
    });
  }

  #lookAt(dueAt: number): void {
    if (dueAt >= this.#nextAt) return;
    this.#nextAt = dueAt;
    this.#wait();
  }

  #wait(): void {
    clearTimeout(this.#timer);
    if (!this.#isRunning || this.#nextAt === Number.POSITIVE_INFINITY) return;
    this.#timer = setTimeout(
      () => this.#look(),
      Math.min(Math.max(this.#nextAt - Date.now(), 0), LONGEST_WAIT_MS),
    );
  }

  #look(): void {
    const now = Date.now();
    const wasSetBack = now < this.#lastLook - CLOCK_SET_BACK_MS;
    this.#lastLook = now;
    if (now >= this.#nextAt || wasSetBack) {
      this.#nextAt = Number.POSITIVE_INFINITY;
      for (const schedule of this.#parts.schedules.all()) {
        if (schedule.paused) continue;
        if (schedule.dueAt <= now) void this.#fire(schedule);
        else this.#nextAt = Math.min(this.#nextAt, schedule.dueAt);
        if (wasSetBack && schedule.dueAt > now)
          this.#laneOf(schedule)?.later((draft) => bringForward(draft, schedule.id));
      }
    }
    this.#wait();
  }

  async #fire(schedule: Schedule): Promise<void> {
    const { id, dueAt } = schedule;
    const lane = this.#laneOf(schedule);
    if (!lane || this.#underWay.has(id)) return;
    this.#underWay.add(id);
    // A restored database has forgotten what ran since its backup.
    const mayHaveRun = dueAt < this.#restoredAt;
    const commit = (runs: boolean): Promise<void> =>
      lane.arrivals.join(() => lane.transact((draft) => takeDueTime(draft, id, dueAt, runs)));
    try {
      await commit(!mayHaveRun).catch((error: unknown) =>
        isCofferError(error, "DUPLICATE_EVENT") ? commit(false) : Promise.reject(error),
      );
    } catch (error) {
      this.#parts.settings.report("A schedule could not be run", error);
      this.#lookAt(Date.now() + LONGEST_WAIT_MS);
    } finally {
      this.#underWay.delete(id);
    }
  }

  #laneOf(schedule: Schedule | undefined): Lane | undefined {
    if (!schedule) return undefined;
    const { id: scheduleId, peerId, threadId, when } = schedule;
    return this.#lanes.find(
      laneIdOf({ peerId, threadId, side: sideOf({ type: "schedule", scheduleId, when }) }),
    );
  }
}

function isBusy({ running, queue }: LaneDraft): boolean {
  return [running, ...queue].some((turn) => turn?.origin !== undefined);
}

/** While its last run goes on, a schedule stays due. That run's end saves it, which has it looked at again. */
function takeDueTime(draft: LaneDraft, id: string, dueAt: number, runs: boolean): void {
  const schedule = draft.schedules.get(id);
  if (schedule?.dueAt !== dueAt || schedule.paused || draft.revoked || isBusy(draft)) return;
  const next = advanced(draft, schedule, Math.max(dueAt, Date.now()));
  if (next) draft.schedules.save(draft, next);
  else draft.schedules.remove(draft, schedule);
  if (runs) {
    draft.add({ type: "event-received", eventId: `schedule ${id} ${dueAt}` });
    queueScheduled(draft, schedule, dueAt);
  } else if (!next) draft.say(draft.messages.scheduleSkipped(excerpt(schedule.prompt, 200)));
}

/** A clock that was far ahead has left the next run far ahead too. */
function bringForward(draft: LaneDraft, id: string): void {
  const schedule = draft.schedules.get(id);
  const next = schedule && advanced(draft, schedule, Date.now());
  if (next && next.dueAt < schedule.dueAt) draft.schedules.save(draft, next);
}
