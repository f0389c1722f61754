import { z } from "zod";

const EPOCH_MS = 1_420_070_400_000;
/** One flag is for verified apps, and the other for the portal's switch. */
const MESSAGE_CONTENT_FLAGS = (1 << 18) | (1 << 19);

/** An id. Its upper bits are the time when it was made. */
export const snowflake = z.string().regex(/^\d+$/);

export function timeOf(id: string): number {
  return Number(BigInt(id) >> 22n) + EPOCH_MS;
}

/** The highest id that was made before this time. */
export function idBefore(ms: number): bigint {
  return ms > EPOCH_MS ? (BigInt(Math.floor(ms) - EPOCH_MS) << 22n) - 1n : 0n;
}

/** A list in which an entry of an unknown shape costs only itself. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .array(z.unknown())
    .nullish()
    .transform((all) => all?.flatMap((one) => item.safeParse(one).data ?? []) ?? []);
}

export const application = z
  .object({
    id: snowflake,
    name: z.string().default("the bot"),
    flags: z.number().default(0),
    interactions_endpoint_url: z.string().nullish(),
  })
  .transform((app) => ({ ...app, readsContent: (app.flags & MESSAGE_CONTENT_FLAGS) > 0 }));

export const socketUrl = z.url({ protocol: /^wss?$/ });

export const gatewayInfo = z.object({
  url: socketUrl,
  session_start_limit: z.object({ remaining: z.number(), reset_after: z.number() }),
});

export const channel = z.object({
  id: snowflake,
  type: z.number(),
  guild_id: snowflake.optional(),
  parent_id: snowflake.nullish(),
  last_message_id: snowflake.nullish(),
  thread_metadata: z.object({ archive_timestamp: z.string() }).optional(),
});
export type Channel = z.infer<typeof channel>;

const user = z.object({
  id: snowflake,
  username: z.string().optional(),
  global_name: z.string().nullish(),
  bot: z.boolean().optional(),
  system: z.boolean().optional(),
});
export type User = z.infer<typeof user>;

const embed = z.object({
  title: z.string().nullish(),
  description: z.string().nullish(),
  fields: listOf(z.object({ name: z.string(), value: z.string() })),
});

/** All that a forward keeps of the original. */
const snapshot = z.object({
  content: z.string().default(""),
  attachments: listOf(z.object({ id: snowflake, filename: z.string(), size: z.number(), url: z.url() })),
  embeds: listOf(embed),
  mentions: listOf(user),
});
export type Snapshot = z.infer<typeof snapshot>;

const quotable = snapshot.extend({
  id: snowflake,
  channel_id: snowflake,
  author: user,
  message_snapshots: listOf(z.object({ message: snapshot })),
});
export type Quotable = z.infer<typeof quotable>;

export const message = quotable.extend({
  type: z.number().default(0),
  timestamp: z.string().optional(),
  guild_id: snowflake.optional(),
  webhook_id: z.string().nullish(),
  flags: z.number().default(0),
  mention_roles: listOf(snowflake),
  message_reference: z.object({ message_id: snowflake.optional() }).nullish(),
  referenced_message: quotable.nullish().catch(null),
  sticker_items: z.array(z.unknown()).optional(),
  poll: z.unknown().optional(),
});
export type Message = z.infer<typeof message>;

export const interaction = z.object({
  id: snowflake,
  type: z.number(),
  token: z.string(),
  channel_id: snowflake,
  guild_id: snowflake.optional(),
  locale: z.string().optional(),
  user: user.optional(),
  member: z.object({ user }).optional(),
  message: z.object({ id: snowflake }).optional(),
  data: z.object({
    custom_id: z.string().optional(),
    name: z.string().optional(),
    options: listOf(z.object({ value: z.string() })),
  }),
});
export type Interaction = z.infer<typeof interaction>;
