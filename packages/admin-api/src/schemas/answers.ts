import { z } from "zod";
import { textNode } from "./text-node.ts";

// What the API sends. The OpenAPI description and the client's types are both made from these.

const time = z.iso.datetime();
const count = z.int();

export const done = z.object({ ok: z.literal(true) });
export const DONE = { ok: true } as const;

export const failure = z.object({
  error: z.object({
    code: z.string().describe("Stable, such as UNKNOWN_CHANNEL."),
    message: z.string().describe("The cause and the remedy."),
  }),
});

export const channelHealth = z.object({
  name: z.string(),
  state: z.enum(["starting", "running", "retrying", "failed", "standby", "disabled", "stopped"]),
  problem: z.string().nullable(),
});

export const readiness = z.object({
  ready: z.boolean(),
  database: z.boolean().describe("Whether it answers, and takes what the channels have to store."),
  channels: z.boolean().describe("Whether every channel has started, or reported why not."),
  sending: z.boolean().describe("False while sends keep failing on every bot that runs here."),
});

const role = z.enum(["owner", "member"]);
const grant = z.enum(["list", "open group"]);

export const peer = z.object({
  id: z.string(),
  chat_id: z.string(),
  chat_kind: z.enum(["private", "group"]),
  sender_id: z.string().nullable(),
  sender_name: z.string().nullable(),
  preferred_agent: z.string().nullable(),
  paired_at: time,
  grant: grant.optional().describe("Why it needed no code. It lasts only as long as that reason does."),
  opens_chat: z
    .literal(true)
    .optional()
    .describe("This owner has opened the group to the channel's members."),
});

const peerWithRole = peer.extend({ role });

export const revokedPeer = peerWithRole.extend({
  rejoins_by: grant.optional().describe("Set if their next message there pairs them again."),
});

export const person = z.object({
  channel: z.string(),
  key: z.string().describe("Their `actor` in the audit log."),
  sender_id: z.string().nullable(),
  name: z.string().nullable(),
  role,
  language: z.string(),
  time_zone: z.string().nullable(),
  peers: z.array(peer).describe("One for each chat that they can use."),
  allowance: z
    .object({
      tokens_today: count,
      daily_tokens: count.nullable().describe("Null if there is no limit."),
      resets_at: time,
    })
    .optional()
    .describe("For members alone."),
});

export const forgotten = z.object({ turns: count, conversations: count });

export const channel = channelHealth.extend({
  enabled: z.boolean(),
  default_agent: z.string().nullable(),
  queued: count,
  running: count,
  unsent: count.describe("Messages that wait in the outbox."),
  undelivered: count.describe("Messages that the platform refused for good."),
  peers: z.array(peerWithRole),
});

export const agent = z.object({
  key: z.string(),
  available: z.boolean(),
  reason: z.string().nullable(),
  default_model: z.string().nullable(),
  details: z
    .object({
      version: z.string().optional(),
      payer: z.string().optional().describe("The login or key that its turns are billed to."),
      sandboxed: z.boolean().optional().describe("Left out for an agent that runs no commands."),
      warnings: z.array(z.string()),
    })
    .optional(),
  last_failure: z
    .object({
      at: time,
      cause: z.string(),
      channel: z.string(),
      person: z.string(),
      in_a_row: count.describe("Failed turns since the last good one. 0 means that it has worked since."),
    })
    .optional()
    .describe("Its latest failed turn since this instance started."),
});

export const status = z.object({ channels: z.array(channel), agents: z.array(agent) });

export const openCode = z.object({
  id: z.string(),
  expires_at: time,
  effect: z
    .enum(["first-owner", "adds-owner", "replaces-owner", "adds-member"])
    .describe("What it does for someone who is no owner yet. For an owner it adds a chat."),
  replaces: peer
    .pick({ chat_id: true, sender_id: true, sender_name: true })
    .optional()
    .describe("The owner whom it would replace, while they are paired."),
});

export const pairing = openCode.extend({
  code: z.string(),
  link: z.string().optional().describe("Opens the chat and sends the code, where the platform can."),
});

export const auditRecord = z.object({
  id: count,
  at: time,
  event_type: z.string(),
  actor: z.string(),
  resource: z.string(),
  details: z.record(z.string(), z.unknown()),
  hash: z.string(),
  sender_name: z
    .string()
    .nullable()
    .describe("From the details, or else the person's present name. It is not hashed."),
});

export const auditHead = z.object({ resource: z.string(), id: count, hash: z.string() });

export const verification = z.object({
  ok: z.boolean(),
  records: count.describe("How many were checked."),
  heads: z.array(auditHead).describe("The newest record of each chain. Keep these elsewhere."),
  checkpoints: z
    .array(auditHead.extend({ at: time }))
    .optional()
    .describe("The last record that has expired from each chain, and when it did."),
  transcripts: count.optional().describe("How many turns' steps were held to their digests."),
  problem: z.object({ id: count, resource: z.string(), message: z.string() }).nullable(),
});

export const historyPerson = z.object({
  channel: z.string(),
  key: z.string().describe("As the audit log names them. The filter `sender` takes it too."),
  sender_id: z.string().nullable(),
  sender_name: z.string().nullable(),
});

export const historyNames = z.object({
  channels: z.array(z.string()),
  agents: z.array(z.string()).describe("Those that have taken a turn."),
  people: z.array(historyPerson),
});

const span = z.object({
  type: z.enum(["bold", "italic", "strikethrough", "code", "quote", "pre", "link"]),
  start: count,
  end: count,
  language: z.string().optional(),
  url: z.string().optional(),
});

export const styledText = z.object({
  text: z.string(),
  spans: z.array(span).describe("Styles over the text, in UTF-16 units, the outer first."),
  tree: z
    .array(textNode)
    .optional()
    .describe("The same text as nested blocks, as `textTree` in the core gives them. Absent for plain text."),
});

export const turnState = z.enum(["queued", "running", "done", "error", "interrupted", "dropped"]);

/** A turn without its text. */
export const turnOutline = z.object({
  id: z.string(),
  channel: z.string(),
  conversation_id: z.string(),
  agent_key: z.string(),
  model: z.string().nullable(),
  kind: z.enum(["prompt", "compact", "unprompted"]),
  origin: z.enum(["chat", "agent", "schedule", "api", "trigger"]).describe("What started it."),
  schedule_id: z.string().optional(),
  trigger: z.string().optional().describe("The name of the trigger that started it."),
  state: turnState,
  cause: z.string().nullable(),
  tools: count,
  input_tokens: count.nullable(),
  output_tokens: count.nullable(),
  awaiting_approval: z.string().nullable().describe("The tool that waits for the owner's answer."),
  created_at: time,
  started_at: time.nullable(),
  ended_at: time.nullable(),
});

export const conversation = z.object({
  id: z.string(),
  channel: z.string(),
  lane_id: z.string(),
  number: count,
  agent_key: z.string(),
  model: z.string().nullable(),
  title: z.string().nullable(),
  created_at: time,
  person: historyPerson.nullable().optional(),
  last_turn: turnOutline.optional().describe("In a list by activity."),
});

const step = z.object({
  type: z.enum(["tool", "request"]),
  at: time,
  name: z.string(),
  detail: z.string(),
  outcome: z
    .string()
    .nullable()
    .describe("done or failed for a call; allow, deny or the answer for a request."),
  by: z.string().nullable().describe("Who answered a request, as the audit log names them."),
});

export const turn = turnOutline.extend({
  person: historyPerson.nullable().optional(),
  steps: z.array(step).describe("Its tool calls, and its requests as they were shown."),
  prompt: z.string(),
  quotes: z.array(z.object({ author: z.string().nullable(), text: z.string() })),
  attachments: z.array(z.string()).describe("The names of the files that came with the prompt."),
  reply: z.string().describe("Markdown."),
  styled_reply: styledText.optional().describe("On request, and unless the reply is very long."),
  sent_files: z
    .array(z.string())
    .optional()
    .describe("The files that the reply asked to send, which styled_reply leaves out."),
});

export const usageRow = z.object({
  person: historyPerson.optional(),
  day: z.iso.date().optional(),
  agent_key: z.string(),
  model: z.string().nullable(),
  turns: count,
  input_tokens: count,
  output_tokens: count,
  cost_usd: z.number().optional().describe("In US dollars. Left out if none of the turns reported a cost."),
});

export const liveEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("ready") }),
  z.object({ type: z.enum(["turn_started", "turn_ended"]), turn: turnOutline }),
  z.object({ type: z.literal("tool_started"), channel: z.string(), turn_id: z.string(), line: z.string() }),
  z.object({
    type: z.enum(["paired", "unpaired"]),
    channel: z.string(),
    peer,
    code_id: z.string().optional().describe("The code that they paired with."),
  }),
  z.object({ type: z.literal("health"), channel: channelHealth }),
  z.object({ type: z.literal("audit"), event_type: z.string(), resource: z.string() }),
  z.object({ type: z.literal("chat") }),
]);

export const restored = z.object({
  rows: count,
  resumed: z
    .boolean()
    .optional()
    .describe("Whether the work that waits in the backup goes on, or is set aside."),
});

export const ticket = z.object({ ticket: z.string(), expires_at: time });

export const session = z.object({ session: z.string(), expires_at: time });

export const chatFile = z.object({ id: z.string(), name: z.string(), bytes: count, image: z.boolean() });

export const chatMessage = styledText.extend({
  id: count,
  from: z.enum(["owner", "bot"]),
  key: z.string().optional().describe("The key that the operator sent it with."),
  at: time,
  buttons: z.array(z.object({ label: z.string(), value: z.string() })),
  files: z.array(chatFile),
  silent: z.boolean(),
});

export const chat = z.object({
  revision: count.describe("Pass it as `after` to get only what has changed since."),
  since: time.describe("Messages from before this time are no longer kept."),
  typing_ms: count.describe("How much longer the bot counts as typing."),
  commands: z.array(z.object({ name: z.string(), description: z.string() })),
  messages: z.array(chatMessage),
});
