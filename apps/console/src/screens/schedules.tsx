import type { Schedule } from "@coffer/admin-api/client";
import { CalendarClock } from "lucide-preact";
import type { VNode } from "preact";
import { linkToTurn } from "../data/router.ts";
import { api } from "../data/session.ts";
import { useSchedules } from "../data/shared-queries.ts";
import { useAction } from "../data/use-action.ts";
import { joined, nameOf } from "../format.ts";
import { Badge, Empty, Loaded, Page, Problem, Time } from "../parts/basics.tsx";
import { Confirm } from "../parts/dialog.tsx";

export function Schedules(): VNode {
  return (
    <Page title="Schedules" lead="Prompts that run later or regularly, with the next one first.">
      <Loaded query={useSchedules()}>
        {(schedules) => (
          <div class="card">
            {schedules.length === 0 && (
              <Empty icon={CalendarClock} title="Nothing is scheduled">
                In any chat, send something like <code>/schedule every weekday 9:00 summarise my inbox</code>.
              </Empty>
            )}
            <ul class="rows">
              {schedules.toSorted(bySoonest).map((schedule) => (
                <ScheduleRow key={schedule.id} schedule={schedule} />
              ))}
            </ul>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function bySoonest(a: Schedule, b: Schedule): number {
  return (a.next_at ?? "9999").localeCompare(b.next_at ?? "9999");
}

function ScheduleRow({ schedule }: { readonly schedule: Schedule }): VNode {
  const { id, channel, paused, next_at, last_run } = schedule;
  const action = useAction(`${paused} ${last_run?.turn_id}`);
  const subject = `“${schedule.prompt.slice(0, 40)}”`;
  const button = (label: string, change: "run" | "pause" | "resume"): VNode => (
    <button
      type="button"
      aria-label={`${label} ${subject}`}
      aria-disabled={action.busy}
      onClick={({ detail }) => detail < 2 && action.run(() => api.changeSchedule(channel, id, change))}
    >
      {label}
    </button>
  );
  const openRun = async (turnId: string): Promise<void> =>
    location.assign(linkToTurn(await api.turn(turnId)));
  return (
    <li>
      <div class="wraps">
        <div class="grow spaced">
          <strong class="clamped">{schedule.prompt}</strong>
          <p class="muted">
            {joined(
              `${schedule.when} (${schedule.time_zone})`,
              nameOf(schedule),
              schedule.agent_key,
              channel,
            )}
          </p>
          <p class="actions">
            {next_at ? (
              <span>
                Next run <Time at={next_at} />
              </span>
            ) : (
              <Badge state={paused === "after failures" ? "paused after failures" : "paused"} />
            )}
            {last_run ? (
              <>
                <button
                  type="button"
                  class="link"
                  onClick={() => action.run(() => openRun(last_run.turn_id))}
                >
                  Last run <Time at={last_run.ended_at} />
                </button>
                <Badge state={last_run.state} />
              </>
            ) : (
              <span class="muted">It has not run yet</span>
            )}
          </p>
          <Problem message={action.error} />
        </div>
        <div class="actions">
          {button("Run now", "run")}
          {paused ? button("Resume", "resume") : button("Pause", "pause")}
          <Confirm verb="Remove" subject={subject} act={() => api.changeSchedule(channel, id, "remove")}>
            It will not run again. Its earlier runs stay in History.
          </Confirm>
        </div>
      </div>
    </li>
  );
}
