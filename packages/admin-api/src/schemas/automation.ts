import { z } from "zod";
import { turn, turnState } from "./answers.ts";
import { notify, word } from "./requests.ts";

// What the routes for prompts and schedules take and send.

const MAX_WAIT_SECONDS = 86_400;
const time = z.iso.datetime();
const target = { to: notify.shape.to, agent: word.optional().describe("That chat's own agent unless set.") };

export const newPrompt = z.strictObject({
  text: z.string(),
  ...target,
  wait: z
    .union([z.boolean(), z.number().min(0).max(MAX_WAIT_SECONDS)])
    .optional()
    .describe("True answers once the turn has ended. A number waits for that many seconds at most."),
});

export const promptReceipt = z.object({
  turn_id: z.string(),
  repeated: z.boolean().describe("A turn with this Idempotency-Key exists already, and turn_id names it."),
  turn: turn.optional().describe("With `wait`, if the turn ended in that time. Its state says how."),
});

export const newSchedule = z.strictObject({
  when: word.describe("As for /schedule, in the time zone of that chat's owner: every weekday 9:00."),
  prompt: z.string(),
  ...target,
});

export const schedule = z.object({
  id: z.string(),
  channel: z.string(),
  chat_id: z.string(),
  thread_id: z.string().nullable(),
  sender_id: z.string().nullable(),
  sender_name: z.string().nullable(),
  when: z.string(),
  time_zone: z.string(),
  prompt: z.string(),
  agent_key: z.string(),
  next_at: time.nullable().describe("Null while it is paused."),
  paused: z.enum(["by request", "after failures"]).nullable(),
  last_run: z.object({ turn_id: z.string(), state: turnState, ended_at: time }).nullable(),
});
