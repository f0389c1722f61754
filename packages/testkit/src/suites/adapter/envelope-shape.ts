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
});

/** Names each field that the types would have refused, since a platform's JSON gets past them. */
export function expectWellFormed(envelope: unknown): void {
  const { error } = shape.safeParse(envelope);
  if (error) expect.fail(`host.receive was given a malformed envelope:\n${z.prettifyError(error)}`);
}
