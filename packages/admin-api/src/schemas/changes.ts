import { z } from "zod";

export const reloaded = z.object({
  changed: z.string().array().describe("Such as channels.home or triggers."),
  needs_restart: z.string().array().describe("Keys that have changed, and that only a restart applies."),
});

export const drained = z.object({
  running: z.number().describe("The turns that were still running when the time was up."),
  resumes_at: z.string().describe("When turns start again, unless the gateway has stopped by then."),
});

export const drain = z.strictObject({
  timeout_seconds: z.number().min(0).max(86_400).default(600),
});
