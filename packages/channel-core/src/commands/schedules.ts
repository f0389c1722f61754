import { isCofferError } from "@coffer/agent-registry";
import { timeZoneOf } from "../settings/time-zone.ts";
import { readWhen } from "../settings/when.ts";
import type { Schedule } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import { isLate } from "../turns/answer-timing.ts";
import { choicesOf, type Decision, type LaneDraft } from "../turns/lane-draft.ts";
import { checkSchedule, createSchedule, listSchedules, setPaused } from "../turns/schedule-records.ts";
import { answer, type Invocation } from "./command.ts";
import { bareWord, listNumber } from "./parse.ts";

/** `/schedule WHEN PROMPT`, with this conversation's agent and choices. Also `/schedule pause N` and `/schedule resume N`. */
export async function scheduleCommand({ lane, argument, message }: Invocation): Promise<Decision> {
  const { messages, describe } = lane.settings;
  const [, action, number] = /^(pause|resume)\s*(.*)$/.exec(bareWord(excerpt(argument, 30))) ?? [];
  if (action) {
    return withNumbered(number ?? "", (draft, schedule) => {
      setPaused(draft, schedule, action === "pause");
      draft.answer(action === "pause" ? messages.schedulePaused : messages.scheduleResumed);
    });
  }
  const agent = await lane.currentAgent();
  if (!agent) return answer(messages.noAgents);
  return (draft) => {
    try {
      // "in 20m" counts from when it was sent, however late it arrives.
      const now = isLate(message.sentAt) ? (message.sentAt ?? 0) : Date.now();
      const { rest: prompt, ...when } = readWhen(argument, timeZoneOf(draft.person), now);
      checkSchedule(prompt, draft.schedules.count(draft.peer.id));
      const choices = draft.active?.agentKey === agent.key ? choicesOf(draft.active) : undefined;
      draft.answer(createSchedule(draft, { when, prompt, agentKey: agent.key, choices }, draft.person.key));
    } catch (error) {
      if (!isCofferError(error)) throw error;
      draft.answer(describe(error));
    }
  };
}

export function schedulesCommand(): Decision {
  return (draft) => draft.answer(listSchedules(draft));
}

export function unscheduleCommand({ argument }: Invocation): Decision {
  return withNumbered(argument, (draft, schedule) => {
    draft.schedules.remove(draft, schedule, { actor: draft.person.key, reason: "removed" });
    draft.answer(draft.messages.unscheduled(schedule.when, excerpt(schedule.prompt, 500)));
  });
}

function withNumbered(typed: string, decide: (draft: LaneDraft, schedule: Schedule) => void): Decision {
  const number = listNumber(typed) ?? 0;
  return (draft) => {
    const schedule = draft.schedules.of(draft.peer.id)[number - 1];
    if (schedule) decide(draft, schedule);
    else draft.answer(draft.messages.scheduleUnknown);
  };
}
