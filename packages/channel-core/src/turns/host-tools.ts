import { CofferError, type HostTool, type Json, type Owner } from "@coffer/agent-registry";
import { type GivenFile, readSendable } from "../delivery/files.ts";
import { timeZoneOf } from "../settings/time-zone.ts";
import { readWhen } from "../settings/when.ts";
import { excerpt } from "../support/clean.ts";
import { choicesOf, type Decision, type LaneDraft, type Transactor } from "./lane-draft.ts";
import { checkSchedule, createSchedule, listSchedules, localTime } from "./schedule-records.ts";
import type { RequestingLane } from "./turn-request.ts";

/** The turn that the tools act for. */
export interface ToolCaller {
  readonly lane: Transactor & RequestingLane;
  readonly turnId: string;
  readonly owner: Owner;
  attach(file: GivenFile): void;
}

const WHEN_FORMS =
  'One of: "in 20m" (also s, h, d), "at 18:30", "tomorrow 9:00", "at 2030-03-01 9:00", "every 2h", "every day 9:00", ' +
  '"every weekday 9:00", "every monday 9:00", or "cron" and five fields. Times are in the user\'s time zone.';

/** A tool that has yet to be given to a turn. */
type UnboundTool = (caller: ToolCaller) => HostTool;

const SCHEDULE_TOOLS = [
  tool(
    "create_schedule",
    "Has a prompt run later or regularly, with its answer sent to this chat. Use it for reminders and recurring jobs. The user is asked to approve it.",
    {
      when: WHEN_FORMS,
      prompt: "What to do then. It runs in a new conversation, so make it complete, in the user's language.",
    },
    (caller, { when, prompt }) => create(caller, when, prompt),
  ),
  tool("list_schedules", "Lists this chat's schedules, numbered from 1.", {}, (caller) =>
    during(caller, listSchedules),
  ),
  tool(
    "remove_schedule",
    "Removes one of this chat's schedules.",
    { number: "Its number in list_schedules." },
    (caller, { number }) => during(caller, (draft) => remove(draft, Number(number))),
  ),
];

const SEND_FILE = tool(
  "send_file",
  "Sends the user a file from the workspace.",
  { path: "Absolute, or relative to the workspace." },
  (caller, { path }) => send(caller, path),
);

/** Coffer's own tools for an agent. Each acts only for the chat whose turn it was given to, while that turn runs. */
export function hostTools(caller: ToolCaller): HostTool[] {
  const tools = caller.lane.settings.adapter.files ? [...SCHEDULE_TOOLS, SEND_FILE] : SCHEDULE_TOOLS;
  return tools.map((bind) => bind(caller));
}

function tool<Name extends string>(
  name: string,
  description: string,
  parameters: Record<Name, string>,
  run: (caller: ToolCaller, input: Record<Name, string>) => Promise<string>,
): UnboundTool {
  const required = Object.keys(parameters) as Name[];
  const properties = required.map((key): [string, Json] => [
    key,
    { type: key === "number" ? "integer" : "string", description: parameters[key] },
  ]);
  const inputSchema = { type: "object", properties: Object.fromEntries(properties), required } as const;
  return (caller) => ({
    name,
    description,
    inputSchema,
    async call(input) {
      const values = required.map((key) => {
        const value: unknown = Object(input)[key];
        if (typeof value === "string" || typeof value === "number") return [key, `${value}`];
        throw new CofferError("INVALID_OPTION", `${name} needs "${key}". ${parameters[key]}`);
      });
      return run(caller, Object.fromEntries(values));
    },
  });
}

function during<Result>({ lane, turnId }: ToolCaller, decide: Decision<Result>): Promise<Result> {
  return lane.transact((draft) => {
    if (draft.running?.id !== turnId || draft.revoked)
      throw new CofferError("TURN_ENDED", "The turn that this tool was given to has ended.");
    return decide(draft);
  });
}

async function create(caller: ToolCaller, typedWhen: string, typedPrompt: string): Promise<string> {
  const { lane, owner } = caller;
  const { clean, messages } = lane.settings;
  const timeZone = timeZoneOf(lane.person);
  const prompt = clean(typedPrompt).trim();
  const asked = readWhen(typedWhen, timeZone, Date.now());
  if (asked.rest)
    throw new CofferError("INVALID_SCHEDULE", `"when" has more than a time in it. ${WHEN_FORMS}`);
  await during(caller, (draft) => checkSchedule(prompt, draft.schedules.count(draft.peer.id)));
  const detail = messages.scheduleRequest(asked.text, localTime(lane, asked.firstAt), timeZone, prompt);
  if (!(await owner.approve({ tool: "create_schedule", detail })))
    return "The user did not approve it, so nothing was scheduled.";
  return during(caller, (draft) => {
    const conversation = draft.running && draft.conversationOf(draft.running);
    if (!conversation) return "";
    checkSchedule(prompt, draft.schedules.count(draft.peer.id));
    const { agentKey } = conversation;
    const confirmation = createSchedule(
      draft,
      { when: asked, prompt, agentKey, choices: choicesOf(conversation) },
      `agent:${agentKey}`,
    );
    draft.say(confirmation, true);
    return confirmation;
  });
}

/** The chat is told, with enough to make it again. */
function remove(draft: LaneDraft, number: number): string {
  const schedule = draft.schedules.of(draft.peer.id)[number - 1];
  if (!schedule)
    throw new CofferError("NO_SUCH_SCHEDULE", `There is no schedule ${number}.\n${listSchedules(draft)}`);
  draft.schedules.remove(draft, schedule, { actor: `agent:${draft.running?.agentKey}`, reason: "removed" });
  const notice = draft.messages.unscheduled(schedule.when, excerpt(schedule.prompt, 500));
  draft.say(notice, true);
  return notice;
}

async function send(caller: ToolCaller, path: string): Promise<string> {
  const file = await readSendable(caller.lane.settings, path);
  await during(caller, () => caller.attach({ name: file.path, content: file.content }));
  return "It is on its way to the chat.";
}
