import { expect } from "vitest";
import { z } from "zod";

const id = z.string().min(1);

const shape = z.object({
  eventId: id,
  chatId: id,
  chatKind: z.enum(["private", "group"]),
  threadId: id.optional(),
  senderId: z.string().nullish(),
  text: z.string(),
  tap: id.optional(),
  sentAt: z.number().min(1e12, "must be in milliseconds since 1970").optional(),
  messageId: id.optional(),
  replyTo: id.optional(),
  language: z
    .string()
    .regex(/^[a-z]{2,3}(-[a-z\d]+)*$/i, "must be a tag such as en or zh-Hans")
    .optional(),
});

/** Names each field that the types would have refused, since a platform's JSON gets past them. */
export function expectWellFormed(envelope: unknown): void {
  const { error } = shape.safeParse(envelope);
  if (error) expect.fail(`host.receive was given a malformed envelope:\n${z.prettifyError(error)}`);
}
