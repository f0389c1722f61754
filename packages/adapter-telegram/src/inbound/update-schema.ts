import { z } from "zod";

/** The kinds that are always asked for by name, since Telegram remembers what an earlier program chose. */
export const UPDATE_KINDS = ["message", "callback_query"] as const;

const text = z.string().optional();
const id = z.number().optional();
const user = z.object({
  id: z.number(),
  first_name: text,
  last_name: text,
  username: text,
  language_code: text,
});
const chat = z.object({ id: z.number(), type: z.string(), title: text });
const entities = z
  .array(
    z.object({
      type: z.string(),
      offset: z.number(),
      length: z.number(),
      url: text,
      language: text,
      user: user.optional(),
    }),
  )
  .optional();
const file = z.object({ file_id: z.string(), file_name: text, file_size: id });
const origin = z.object({
  sender_user: user.optional(),
  sender_user_name: text,
  sender_chat: chat.optional(),
  chat: chat.optional(),
});

/** Also the shape of a block of a rich message that holds a file. */
export const media = z.object({
  photo: z.array(file).optional(),
  document: file.optional(),
  animation: file.optional(),
  video: file.optional(),
  audio: file.optional(),
  voice: file.optional(),
});

// Loose, because content that cannot be read is known only by its key.
const content = z.looseObject({
  ...media.shape,
  text,
  entities,
  caption: text,
  caption_entities: entities,
  rich_message: z.object({ blocks: z.array(z.unknown()) }).optional(),
  from: user.optional(),
  sender_chat: chat.optional(),
  forward_origin: origin.optional(),
  link_preview_options: z.object({ url: text }).optional().catch(undefined),
  reply_markup: z
    .object({ inline_keyboard: z.array(z.array(z.object({ text, url: text }))) })
    .optional()
    .catch(undefined),
});

const place = {
  chat,
  message_id: z.number(),
  message_thread_id: id,
  is_topic_message: z.boolean().optional(),
};

const message = content.extend({
  ...place,
  date: id,
  media_group_id: text,
  via_bot: user.optional(),
  migrate_to_chat_id: id,
  migrate_from_chat_id: id,
  // A quoted message that cannot be understood must not cost the owner their own.
  reply_to_message: content.extend({ message_id: id }).optional().catch(undefined),
  external_reply: content.extend({ origin }).optional().catch(undefined),
  quote: z.object({ text: z.string() }).optional().catch(undefined),
});

const updateSchema = z.object({
  update_id: z.number(),
  message: message.optional(),
  callback_query: z
    .object({ id: z.string(), from: user, data: text, message: z.object(place).optional() })
    .optional(),
});

/** As much of an update as is read. Throws for one that is malformed. */
export function parseUpdate(update: unknown): Update {
  return updateSchema.safeParse(update).data ?? updateSchema.parse(withoutNulls(update));
}

/** Telegram leaves an unset field out, where a relay in between may write null. */
function withoutNulls(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value, (_key, field) => field ?? undefined));
}

export type Update = z.infer<typeof updateSchema>;
export type Message = z.infer<typeof message>;
export type Content = z.infer<typeof content>;
export type Media = z.infer<typeof media>;
export type Origin = z.infer<typeof origin>;
export type User = z.infer<typeof user>;
