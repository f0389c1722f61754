import { z } from "zod";
import { BotMessages, checked, messageFields, type Upload } from "./bot-messages.ts";
import type { Gateway } from "./gateway.ts";
import type { Permission } from "./simulator-types.ts";
import {
  APPLICATION_ID,
  BOT,
  CHANNEL_TYPE,
  type Channel,
  type Fields,
  GUILD_ID,
  type Message,
  PERMISSION_BITS,
  Refusal,
  ROLES,
  timeOf,
  type World,
} from "./world.ts";

const MESSAGE_CONTENT_LIMITED = 1 << 19;
const INTERACTION_DEADLINE_MS = 3000;

const snowflake = z.string().regex(/^\d{1,20}$/);
const limit = z.coerce.number().int().min(1).max(100).default(50);
const historyQuery = z.strictObject({ after: snowflake.optional(), limit });
const archiveQuery = z.strictObject({ before: z.iso.datetime({ offset: true }).optional(), limit });
const joinedQuery = z.strictObject({ before: snowflake.optional(), limit });
const name = z
  .string()
  .regex(/^[-_'\p{L}\p{N}]{1,32}$/u)
  .refine((text) => text === text.toLowerCase());
const description = z.string().trim().min(1).max(100);
const description_localizations = z
  .partialRecord(z.enum(["en-US", "en-GB", "zh-CN"]), description)
  .optional();
const option = z.strictObject({
  type: z.literal(3),
  name,
  description,
  description_localizations,
  required: z.boolean().optional(),
});
const contexts = z.array(z.int().min(0).max(2)).optional();
const commandList = z
  .array(
    z.strictObject({
      name,
      description,
      description_localizations,
      contexts,
      options: z.array(option).max(25).optional(),
    }),
  )
  .max(100)
  .refine((all) => new Set(all.map((command) => command.name)).size === all.length, "names must be unique");
const callback = z.strictObject({ type: z.literal([4, 5, 6, 7]), data: messageFields.optional() });

/** One call. `ids` are the numbers in its path. */
export interface Request {
  readonly ids: readonly string[];
  readonly body: Fields;
  readonly uploads: readonly Upload[];
}

/** The routes that exist. One that returns nothing answers 204. */
export function endpoints(world: World, gateway: Gateway): Record<string, (request: Request) => unknown> {
  const messages = new BotMessages(world, gateway);
  const { messageContent, missingPermissions, interactionsUrl } = world.options;

  const channelOf = ({ ids: [id = ""] }: Request): Channel => {
    const channel = world.channel(id);
    if (!world.allows("VIEW_CHANNEL", channel)) throw new Refusal(403, 50001, "Missing Access");
    return channel;
  };
  const readable = (request: Request): Channel => {
    const channel = channelOf(request);
    if (!world.allows("READ_MESSAGE_HISTORY", channel)) throw new Refusal(403, 50001, "Missing Access");
    return channel;
  };
  const messageOf = (channel: Channel, { ids: [, id = ""] }: Request): Message => {
    const message = world.messages.get(id);
    if (message?.channel !== channel) throw new Refusal(404, 10008, "Unknown Message");
    return message;
  };
  const archivedIn = ({ id }: Channel, type: number): Channel[] =>
    [...world.channels.values()].filter((one) => one.chatId === id && one.type === type && one.archivedAt);
  const threadPage = (threads: Channel[], size: number): Fields => ({
    threads: threads.slice(0, size).map((thread) => world.channelShape(thread)),
    members: [],
    has_more: threads.length > size,
  });

  return {
    "GET /gateway/bot": () => ({ url: gateway.url, shards: 1, session_start_limit: gateway.startLimit() }),
    "GET /users/@me": () => BOT,
    "GET /applications/@me": () => ({
      id: APPLICATION_ID,
      name: BOT.username,
      bot: BOT,
      flags: messageContent === false ? 0 : MESSAGE_CONTENT_LIMITED,
      interactions_endpoint_url: interactionsUrl ?? null,
    }),
    "GET /users/@me/guilds"() {
      const granted = Object.entries(PERMISSION_BITS).filter(([key]) => world.allows(key as Permission));
      const permissions = String(granted.reduce((all, [, bit]) => all | bit, 0n));
      return missingPermissions === null ? [] : [{ id: GUILD_ID, name: "Workshop", permissions }];
    },
    "POST /users/@me/channels": ({ body }) =>
      world.channelShape(
        world.privateChannel(checked(z.object({ recipient_id: snowflake }), body).recipient_id),
      ),
    "GET /guilds/:id/roles": () => ROLES,
    "GET /guilds/:id/threads/active": () => ({ threads: world.activeThreads(), members: [] }),
    "GET /channels/:id": (request) => world.channelShape(channelOf(request)),
    "GET /channels/:id/threads/archived/public"(request) {
      const query = checked(archiveQuery, request.body);
      const before = query.before ? Date.parse(query.before) : Number.POSITIVE_INFINITY;
      const threads = archivedIn(readable(request), CHANNEL_TYPE.publicThread)
        .filter(({ archivedAt = 0 }) => archivedAt < before)
        .sort((a, b) => (b.archivedAt ?? 0) - (a.archivedAt ?? 0));
      return threadPage(threads, query.limit);
    },
    "GET /channels/:id/users/@me/threads/archived/private"(request) {
      const { before, limit } = checked(joinedQuery, request.body);
      const threads = archivedIn(readable(request), CHANNEL_TYPE.privateThread).reverse();
      return threadPage(
        threads.filter(({ id }) => !before || BigInt(id) < BigInt(before)),
        limit,
      );
    },
    "GET /channels/:id/messages"(request) {
      const channel = channelOf(request);
      const { after, limit } = checked(historyQuery, request.body);
      if (channel.type === CHANNEL_TYPE.forum)
        throw new Refusal(400, 50024, "Not for this channel type", true);
      if (!world.allows("READ_MESSAGE_HISTORY", channel)) return [];
      const start = after
        ? channel.messages.findLastIndex(({ id }) => BigInt(id) <= BigInt(after)) + 1
        : -limit;
      const page = channel.messages.slice(start).slice(0, limit).reverse();
      for (const message of page) message.fetched = true;
      return page.map((message) => world.messageShape(message));
    },
    "GET /channels/:id/messages/:id": (request) => world.messageShape(messageOf(readable(request), request)),
    "POST /channels/:id/messages": (request) =>
      messages.create(channelOf(request), request.body, request.uploads),
    "PATCH /channels/:id/messages/:id": (request) =>
      messages.edit(messageOf(channelOf(request), request), request.body),
    "POST /channels/:id/typing": (request) => world.record.countTyping(channelOf(request).chatId),
    "PUT /applications/:id/commands"({ ids: [id], body }) {
      if (id !== APPLICATION_ID) throw new Refusal(403, 20012, "Not your application", true);
      world.commands = checked(commandList, body);
      return world.commands;
    },
    "POST /interactions/:id/:token/callback"({ ids: [id = ""], body }) {
      const answer = checked(callback, body);
      const interaction = world.interactions.get(id);
      if (interaction?.answer) throw new Refusal(400, 40060, "Interaction has already been acknowledged.");
      if (!interaction || world.now() - timeOf(id) > INTERACTION_DEADLINE_MS) {
        throw new Refusal(404, 10062, "Unknown interaction");
      }
      if (interaction.type === 2 && answer.type > 5)
        throw new Refusal(400, 50035, "Only for components", true);
      interaction.answer = answer;
      messages.setOff(answer.data ?? {});
    },
  };
}
