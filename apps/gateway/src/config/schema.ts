import { LANGUAGES } from "@coffer/agent-registry";
import parseDuration from "parse-duration";
import * as z from "zod";

export const NAME = /^[A-Za-z0-9][\w-]{0,31}$/;
export const NAME_RULE = `a name has up to 32 letters, digits, "_" and "-".`;

const DURATION = /^(\d+(\.\d+)? *(ms|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?) *)+$/i;
const NOT_A_PORT = "expected a port from 0 to 65535.";
const NOT_A_DURATION = "expected a time above zero with its unit, such as 90s, 15m or 2h.";
const NOT_A_HOST =
  "expected a host with no port or path, such as registry.example.com or *.example.com. All its ports are then open.";

const word = z.string().trim().min(1, "this value is empty.");

const duration = z
  .string()
  .trim()
  .refine((text) => DURATION.test(text) && Number(parseDuration(text)) > 0, NOT_A_DURATION)
  .transform((text) => Number(parseDuration(text)));

// "6m" could be meant as months, and to read it as minutes would delete everything.
const retained = z
  .string()
  .refine(
    (text) => !/\d *m(?![a-z])/i.test(text),
    `"m" could be minutes or months. Give days, such as 180d, or write "min".`,
  )
  .refine(
    (text) => DURATION.test(text.trim()),
    "expected a time with its unit, such as 90d. Give weeks, months and years in days.",
  )
  .pipe(duration);

/** A name, `*.` and a name, or an address. A pasted `https://name/` stands for its name. */
const HOST = /^(?:https?:\/\/)?((?:\*\.)?[\w-]+(?:\.[\w-]+)*|\[[\da-f:]+\])\.?\/?$/i;

const host = word
  .refine((text) => HOST.test(text), NOT_A_HOST)
  .transform((text) => text.replace(HOST, "$1").toLowerCase());

const listener = (port: number) => ({
  host: word.default("127.0.0.1").describe("The address to listen on."),
  port: z.int().min(0, NOT_A_PORT).max(65535, NOT_A_PORT).default(port).describe("0 takes any free port."),
});

const entries = z.record(z.string().regex(NAME, NAME_RULE), z.looseObject({}));

const trigger = z.strictObject({
  channel: word,
  to: word.optional().describe("A paired chat. Left out, the owner's private chat."),
  agent: word.optional().describe("Left out, that chat's own agent."),
  secret: z
    .string()
    .trim()
    .min(8, "expected 8 characters or more. Make one with: openssl rand -hex 32")
    .describe("The key of X-Hub-Signature-256, or a bearer token."),
  prompt: word.describe("What the agent is asked. The request's body comes with it, as quoted material."),
});

const transcription = z
  .strictObject({
    command: z
      .array(z.string())
      .optional()
      .describe("A program and its arguments. It gets the audio file's path last, and prints the text."),
    api: z.enum(["openai", "openai-compatible"]).optional(),
    model: word.optional().describe("The API's own name for the model, such as whisper-1."),
    base_url: word
      .pipe(z.url({ protocol: /^https?$/, error: "expected a URL that starts with http:// or https://." }))
      .optional(),
    api_key: word.regex(/^[ -~]*$/, "expected the key alone, on one line.").optional(),
  })
  .describe("Turns voice notes into text, with either a model or a command.");

/** The top level. Each channel, agent and model is then checked by the schema of its own type. */
export const settingsSchema = z.strictObject({
  database: word
    .regex(/^postgres(ql)?:\/\//, "expected a URL such as postgres://user:password@host:5432/name.")
    .optional()
    .describe("A Postgres URL. Left out, the embedded database is used."),
  admin: z
    .strictObject({
      ...listener(7420),
      allowed_hosts: z.array(word).default([]).describe("Host names by which a proxy serves the console."),
    })
    .prefault({})
    .describe("The listener for the API, the console and metrics."),
  webhooks: z
    .strictObject(listener(7421))
    .prefault({})
    .describe("The listener for platforms' callbacks and triggers."),
  log_level: z.enum(["debug", "info", "warn", "error"]).default("info"),
  processes: z
    .strictObject({
      max: z.int().min(1, "expected 1 or more.").optional().describe("How many may live at once."),
      idle_timeout: duration.optional().describe("How long one with nothing to do is kept warm."),
    })
    .prefault({})
    .describe("Limits on the agent CLIs' processes, all together."),
  repositories: z
    .array(word)
    .default([])
    .describe("Your own checkouts. Each appears in the workspace under its folder's name."),
  sandbox: z
    .strictObject({
      read: z.array(word).default([]).describe("More paths that commands may read."),
      write: z.array(word).default([]).describe("More paths that commands may read and write."),
      hosts: z.array(host).default([]).describe("Hosts that commands may reach."),
    })
    .prefault({})
    .describe("Widens what agents' commands may do unasked."),
  triggers: z
    .record(z.string().regex(NAME, NAME_RULE), trigger)
    .default({})
    .describe("Each starts a turn at POST /triggers/NAME on the webhook listener."),
  transcription: transcription.optional(),
  retention: z
    .strictObject({
      transcripts: retained.optional().describe("How long a turn is kept, such as 90d."),
      audit: retained.optional().describe("How long an audit record is kept, such as 400d."),
    })
    .prefault({})
    .describe("Left out, everything is kept for good."),
  channels: entries.default({}),
  agents: entries.optional().describe("Left out, whatever is installed."),
  models: z.unknown().optional(),
  plugins: z
    .array(word)
    .default([])
    .describe("Packages or paths that add a channel type, an agent type or commands."),
});

const NOT_TOKENS = "expected a whole number of tokens, such as 2000000. For no limit, leave this key out.";

/** A list of ids or names. A space or comma in one means that the list's brackets or dashes were left out. */
const names = z.array(
  word.regex(
    /^[^\s,;，、]*$/,
    "expected one name or id. Write a list as [one, two], or one to a line after a dash.",
  ),
);

const members = z
  .strictObject({
    senders: names.optional().describe("Ids that are admitted with no code, in their private chat."),
    agents: names.optional().describe("Left out, all the agents."),
    models: z.array(word).optional().describe("Left out, any model."),
    daily_tokens: z
      .int(NOT_TOKENS)
      .min(0, NOT_TOKENS)
      .optional()
      .describe("For each member, on each UTC day."),
  })
  .describe("Who is a member with no code, and what any member may use.");

/** The keys that every channel has. */
export const channelSchema = z.strictObject({
  type: word,
  default_agent: word.optional().describe("Left out, the first available agent."),
  language: word
    // Tags such as zh-CN are how people usually write a language.
    .transform((tag) => tag.toLowerCase().replace(/^(en|zh)[-_].*/, "$1"))
    .pipe(z.enum(LANGUAGES))
    .optional()
    .describe("en or zh, for people whose app names neither. en unless set."),
  pacing: z.boolean().optional().describe("False ignores the platform's rate limits."),
  members: members.optional(),
});

/** The keys that every agent has. */
export const agentSchema = z.strictObject({
  type: word,
  turn_timeout: duration.optional().describe("2h unless set. Waiting for the owner does not count."),
  approval_timeout: duration.optional().describe("1h unless set."),
  role: z
    .enum(["routable", "auxiliary"])
    .optional()
    .describe("An auxiliary agent is never offered in a chat."),
});

/** The keys that the gateway takes from an entry, before its type gets the rest. */
export const COMMON = { channel: channelSchema, agent: agentSchema };

export type Settings = z.output<typeof settingsSchema>;
