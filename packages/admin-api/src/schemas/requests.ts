import { z } from "zod";
import { auditHead, turnState } from "./answers.ts";

// What the API takes. Unknown keys are refused: a misspelt filter must not widen what it was meant to narrow.

const MAX_PAGE = 1000;

export const word = z
  .string()
  .trim()
  .min(1)
  .max(500)
  .refine((text) => !text.includes("\0"), "Holds a NUL character");
// Scripts write a numeric chat id with quotes or without.
const platformId = z.union([word, z.int().transform(String)]);
const whole = z.coerce.number<number>().int().min(0);
const when = word.describe("A time such as 2h, yesterday, 2027-01-05 or 2027-01-05T09:00:00Z.");

// Other keys are ignored here, since a monitor may add one to get past a cache.
export const status = z.object({
  agents: z.enum(["true", "false"]).optional().describe("False asks no agent, and leaves their list empty."),
});

export const pairing = z.strictObject({
  add: z.boolean().optional().describe("Admits one more owner, where an ordinary code replaces the owner."),
});

export const unpair = z.strictObject({ chat_id: platformId.optional(), sender_id: platformId.optional() });

export const forget = z.strictObject({ sender_id: platformId });

export const notify = z.strictObject({
  text: z.string().describe("Markdown."),
  to: platformId.optional().describe("A paired chat. The owner's private chat unless set."),
  all: z.boolean().optional().describe("Everyone who is paired, once each."),
});

export const audit = z.strictObject({
  type: word.toUpperCase().optional(),
  channel: word.optional(),
  agent: word.optional(),
  sender: word.optional(),
  since: when.optional(),
  until: when.optional(),
  before: whole.optional().describe("Only records older than the one with this id."),
  after: whole
    .optional()
    .describe(
      "Only records with a higher id, in the order of their ids. The limit then takes the first so many.",
    ),
  limit: whole.optional().describe("The newest this many. 0 is everything. Unless set, 100, or all as CSV."),
  format: z.enum(["json", "csv"]).default("json"),
});

export const verify = z.strictObject({
  heads: z.array(auditHead).default([]).describe("From an earlier check. They reveal a cut tail."),
});

const page = z.strictObject({
  limit: whole.min(1).max(MAX_PAGE).default(50).describe("The newest this many."),
  before: z.uuid().optional().describe("For the next page, the id of the first item on this one."),
  after: z
    .uuid()
    .optional()
    .describe(
      "Pages the other way: the items that come next after the one with this id. The nil UUID stands before the first.",
    ),
});

const sender = word.describe("A person's id on their platform.");

const historyFilters = {
  channel: word.optional(),
  sender: sender.optional(),
  since: when.optional(),
  until: when.optional(),
};

export const conversations = page.extend({
  ...historyFilters,
  order: z
    .literal("activity")
    .optional()
    .describe(
      "By their last turn, and only those that have one. sender, since and until imply it, and the times are that turn's. Page by the id of last_turn.",
    ),
});

export const transcript = page.extend({
  q: word.optional().describe("Only turns whose prompt or reply has this text, in any letter case."),
  replies: z.literal("styled").optional().describe("Adds each reply as text with spans."),
});

export const turns = transcript.extend({
  ...historyFilters,
  state: z
    .string()
    .transform((list) => list.split(",").map((state) => state.trim()))
    .pipe(z.array(turnState))
    .optional()
    .describe(`Any of ${turnState.options.join(", ")}, with commas between.`),
});

export const usage = z.strictObject({
  channel: word.optional(),
  since: when.optional(),
  sender: sender.optional(),
  by: z.enum(["day", "person", "day,person", "person,day"]).optional(),
});

export const signIn = z.strictObject({ ticket: word });

export const chat = z.strictObject({ after: whole.optional() });

export const chatMessage = z.strictObject({
  text: z.string().default(""),
  files: z.array(word).max(10).default([]).describe("The ids of uploaded files."),
  key: word.optional().describe("A message whose key has been used is not taken again, so a retry is safe."),
  reply_to: z.int().optional().describe("The id of the message that this one replies to."),
});

export const chatTap = z.strictObject({ value: word });

export const chatUpload = z.strictObject({ name: word });

export const restore = z.strictObject({
  resume: z
    .enum(["true", "false"])
    .optional()
    .describe("True says that nothing has run since the backup, so its waiting prompts and replies go on."),
});
