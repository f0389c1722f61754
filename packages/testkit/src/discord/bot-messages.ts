import { z } from "zod";
import { messageCreated } from "./events.ts";
import type { Gateway } from "./gateway.ts";
import { visibleText } from "./visible-text.ts";
import {
  BOT,
  CHANNEL_TYPE,
  type Channel,
  type Fields,
  isThread,
  type Message,
  Refusal,
  type World,
} from "./world.ts";

const SUPPRESS_EMBEDS = 1 << 2;
const SUPPRESS_NOTIFICATIONS = 1 << 12;
const NONCE_LIFETIME_MS = 5 * 60_000;
const MAX_UPLOAD_BYTES = 20 * 1024 * 1024;

const button = z.strictObject({
  type: z.literal(2),
  style: z.int().min(1).max(4),
  label: z.string().trim().min(1).max(80),
  custom_id: z.string().min(1).max(100),
});
const rows = z
  .array(z.strictObject({ type: z.literal(1), components: z.array(button).min(1).max(5) }))
  .max(5)
  .refine((all) => {
    const ids = all.flatMap((row) => row.components.map((one) => one.custom_id));
    return new Set(ids).size === ids.length;
  }, "custom_id cannot be duplicated");

/** What an edit or an answer to an interaction may hold. */
export const messageFields = z.strictObject({
  content: z.string().max(2000).optional(),
  flags: z.int().optional(),
  components: rows.optional(),
  allowed_mentions: z.strictObject({ parse: z.array(z.enum(["everyone", "roles", "users"])) }).optional(),
});
const newMessage = messageFields.extend({
  nonce: z.union([z.string().max(25), z.int()]).optional(),
  enforce_nonce: z.boolean().optional(),
  attachments: z.array(z.strictObject({ id: z.coerce.number(), filename: z.string().optional() })).optional(),
});
type Written = z.infer<typeof messageFields>;

/** A file in a multipart request. */
export interface Upload {
  readonly name: string;
  readonly content: Uint8Array;
}

/** The value, or Discord's answer to a malformed body. */
export function checked<Value>(schema: z.ZodType<Value>, body: unknown): Value {
  const { data, error } = schema.safeParse(body);
  if (error) throw new Refusal(400, 50035, `Invalid Form Body: ${z.prettifyError(error)}`, true);
  return data;
}

/** Sends and edits the bot's messages by Discord's rules. */
export class BotMessages {
  readonly #world: World;
  readonly #gateway: Gateway;
  readonly #byNonce = new Map<string, { readonly message: Message; readonly at: number }>();

  constructor(world: World, gateway: Gateway) {
    this.#world = world;
    this.#gateway = gateway;
  }

  create(channel: Channel, body: unknown, uploads: readonly Upload[]): Fields {
    const world = this.#world;
    const written = checked(newMessage, body);
    const { nonce, flags = 0 } = written;
    const content = written.content?.trim() ?? "";
    this.#checkAllowed(channel, uploads);
    if (!content && uploads.length === 0) throw new Refusal(400, 50006, "Cannot send an empty message", true);
    const earlier = written.enforce_nonce ? this.#byNonce.get(String(nonce)) : undefined;
    if (earlier && world.now() - earlier.at < NONCE_LIFETIME_MS) return world.messageShape(earlier.message);

    const attachments = uploads.map((upload) => world.attach(upload.name, upload.content));
    const message = world.post({ channel, author: BOT, content, flags, attachments });
    if (nonce !== undefined) this.#byNonce.set(String(nonce), { message, at: world.now() });
    this.setOff({ ...written, flags });
    this.#gateway.publish({ ...messageCreated(world, message), id: undefined });
    const [upload] = uploads;
    world.record.add({
      id: message.id,
      chatId: channel.chatId,
      ...(isThread(channel) && { threadId: channel.id }),
      text: visibleText(content),
      buttons: buttonsOf(written.components ?? []),
      ...(upload && { file: { ...upload, asPicture: /\.(png|jpe?g|gif|webp)$/i.test(upload.name) } }),
      silent: (flags & SUPPRESS_NOTIFICATIONS) > 0,
    });
    return { ...world.messageShape(message), nonce };
  }

  /** Whatever is left out stays as it was, except that mentions are parsed afresh. */
  edit(message: Message, body: unknown): Fields {
    const written = checked(messageFields, body);
    if (message.author.id !== BOT.id) throw new Refusal(403, 50005, "Cannot edit another's message", true);
    if (message.channel.archivedAt) throw new Refusal(400, 50083, "Thread is archived");
    message.content = written.content?.trim() ?? message.content;
    message.flags = written.flags ?? message.flags;
    this.setOff({ ...written, flags: message.flags });
    this.#world.record.edit(message.id, {
      text: visibleText(message.content),
      ...(written.components && { buttons: buttonsOf(written.components) }),
    });
    return this.#world.messageShape(message);
  }

  /** Notes who is pinged and what is previewed. Unless told otherwise, that is everyone and everything. */
  setOff({ content = "", flags = 0, allowed_mentions }: Written): void {
    const patterns = { everyone: /@everyone|@here/g, roles: /<@&\d+>/g, users: /<@!?\d+>/g };
    for (const kind of allowed_mentions?.parse ?? (["everyone", "roles", "users"] as const)) {
      this.#world.pings.push(...(content.match(patterns[kind]) ?? []));
    }
    if (!(flags & SUPPRESS_EMBEDS))
      this.#world.previews.push(...(content.match(/(?<!<)https?:\/\/\S+/g) ?? []));
  }

  #checkAllowed(channel: Channel, uploads: readonly Upload[]): void {
    const world = this.#world;
    const maySend = world.allows(isThread(channel) ? "SEND_MESSAGES_IN_THREADS" : "SEND_MESSAGES", channel);
    if (!maySend || (uploads.length > 0 && !world.allows("ATTACH_FILES", channel))) {
      throw new Refusal(403, 50013, "Missing Permissions");
    }
    if (channel.type === CHANNEL_TYPE.forum) throw new Refusal(400, 50008, "Not a text channel");
    if (channel.blocked) throw new Refusal(403, 50007, "Cannot send messages to this user");
    if (channel.locked) throw new Refusal(403, 160005, "Thread is locked");
    if (uploads.some(({ content }) => content.length > MAX_UPLOAD_BYTES)) {
      throw new Refusal(413, 40005, "Request entity too large", true);
    }
  }
}

function buttonsOf(components: z.infer<typeof rows>): { label: string; value: string }[] {
  return components.flatMap((row) =>
    row.components.map(({ label, custom_id }) => ({ label, value: custom_id })),
  );
}
