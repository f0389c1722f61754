import { z } from "zod";

/** SeaTalk leaves an unset value empty, null or out. Its ids are strings, but a number is no reason to lose one. */
const string = z
  .union([z.string(), z.int()])
  .nullish()
  .transform((value) => (value ? String(value) : ""));

/** In seconds. One that cannot be read is no reason to lose the message. */
const time = z.coerce.number().positive().optional().catch(undefined);

const person = z.object({ seatalk_id: string, employee_code: string, email: string });
const mention = person.extend({ username: string });
const media = z.object({ content: string, filename: string }).nullish();
/** Each item is a `message`, read as it is reached. */
const history = z.object({ content: z.array(z.unknown()).nullish() }).nullish();
const cardText = z.object({ text: string }).nullish();

export const message = z.object({
  message_id: string,
  quoted_message_id: string,
  thread_id: string,
  sender: person.extend({ sender_type: z.number().nullish() }).nullish(),
  message_sent_time: time,
  tag: string,
  text: z
    .object({ content: string, plain_text: string, mentioned_list: z.array(mention).nullish() })
    .nullish(),
  image: media,
  video: media,
  file: media,
  combined_forwarded_chat_history: history,
  combined_forwarded_message_history: history,
  interactive_message: z
    .object({ elements: z.array(z.object({ title: cardText, description: cardText })).nullish() })
    .nullish(),
});

export const delivery = z.object({
  event_id: string,
  event_type: z.string(),
  timestamp: time,
  event: z.unknown().optional(),
});
export const verification = z.object({
  event_type: z.literal("event_verification"),
  event: z.object({ seatalk_challenge: z.string() }),
});
export const directMessage = person.extend({ message });
export const groupMessage = z.object({ group_id: string.refine((id) => id !== ""), message });
export const click = person.extend({
  message_id: string,
  value: z.string(),
  group_id: string,
  thread_id: string,
});

export type Message = z.infer<typeof message>;
export type Person = z.infer<typeof person>;
export type Mention = z.infer<typeof mention>;
