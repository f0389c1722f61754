import { z } from "zod";

// Only what Coffer reads. An optional field of another type counts as missing, so it cannot lose the message.

function optional<Shape extends z.ZodType>(shape: Shape): z.ZodOptional<z.ZodCatch<z.ZodOptional<Shape>>> {
  return shape.optional().catch(undefined).optional();
}

const text = optional(z.string());
const ts = z.string().regex(/^\d+\.\d+$/);

export const file = z.object({
  id: z.string(),
  name: text,
  size: optional(z.number()),
  mimetype: text,
  subtype: text,
  url_private: text,
  is_external: optional(z.boolean()),
});
export type SlackFile = z.infer<typeof file>;

/** A forwarded message, the preview of a link, a pasted table, or the body of an app's alert. */
const attachment = z.object({
  is_share: optional(z.boolean()),
  is_msg_unfurl: optional(z.boolean()),
  author_name: text,
  title: text,
  text,
  fallback: text,
  blocks: z.unknown().optional(),
  files: optional(z.array(file)),
});

/** A message, as an event or the history gives it. */
export const message = z.object({
  ts,
  thread_ts: optional(ts),
  latest_reply: optional(ts),
  reply_count: optional(z.number()),
  subtype: text,
  user: text,
  user_team: text,
  username: text,
  bot_id: text,
  parent_user_id: text,
  text,
  blocks: z.unknown().optional(),
  files: optional(z.array(file)),
  attachments: optional(z.array(attachment)),
});
export type Message = z.infer<typeof message>;

export const historyPage = z.object({
  messages: z.array(message),
  response_metadata: z.object({ next_cursor: text }),
});

const messageEvent = z.object({
  type: z.literal("event_callback"),
  event: message.extend({ type: z.enum(["message", "app_mention"]), channel: z.string() }),
});

const tap = z.object({
  type: z.literal("block_actions"),
  user: z.object({ id: z.string(), team_id: text }),
  channel: z.object({ id: z.string() }),
  message: z.object({ ts, thread_ts: optional(ts) }),
  actions: z.tuple([z.object({ value: z.string().min(1), action_ts: ts })], z.unknown()),
});
export type Tap = z.infer<typeof tap>;

const slashCommand = z.object({
  type: z.undefined().optional(),
  command: z.string(),
  text: z.string().default(""),
  user_id: z.string(),
  channel_id: z.string(),
  trigger_id: z.string(),
});
export type SlashCommand = z.infer<typeof slashCommand>;

/** Whatever Slack pushes that can become an envelope. It is the same over a socket and in a request. */
export const payload = z.union([messageEvent, tap, slashCommand]);
export type Payload = z.infer<typeof payload>;

/** A `ts` in whole milliseconds since 1970. */
export function timeOf(stamp: string): number {
  const [seconds = "", fraction = ""] = stamp.split(".");
  return Number(seconds + fraction.padEnd(3, "0").slice(0, 3));
}
