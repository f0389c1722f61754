import { z } from "zod";
import { type Content, readContent } from "./content.ts";
import {
  APP,
  BOT,
  type Conversation,
  ENTERPRISE,
  type Fields,
  type Message,
  Refusal,
  TEAM,
  type Workspace,
} from "./workspace.ts";

/** One method of the Web API. */
export interface Method {
  /** What the bot token needs. */
  readonly scope?: string;
  /** Faults that are injected on `send` strike it. */
  readonly sends?: boolean;
  readonly perMinute: number;
  handle(workspace: Workspace, parameters: Fields): Fields;
}

const ts = z.string().regex(/^\d{10}\.\d{6}$/);
const flag = z.union([z.boolean(), z.stringbool()]).optional();
/** A form carries it as a string. */
const json = z.unknown().transform((value) => (typeof value === "string" ? JSON.parse(value) : value));
const message = {
  channel: z.string(),
  text: z.string().default(""),
  blocks: json.optional(),
  parse: z.enum(["none", "full"]).optional(),
  link_names: flag,
};
/** An edit takes none of these. */
const newMessage = { ...message, mrkdwn: flag, unfurl_links: flag, unfurl_media: flag };
const paging = {
  channel: z.string(),
  cursor: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(999).default(100),
  oldest: z.coerce.number().default(0),
  latest: z.coerce.number().default(Number.MAX_VALUE),
  inclusive: flag,
};
const FROM_BOT = { user: BOT.user, bot_id: BOT.id, app_id: APP, team: TEAM };

function method<Shape extends z.ZodRawShape>(
  traits: Omit<Method, "handle">,
  shape: Shape,
  handle: (workspace: Workspace, parameters: z.output<z.ZodObject<Shape>>) => Fields,
): Method {
  const schema = z.strictObject(shape);
  return {
    ...traits,
    handle(workspace, parameters) {
      const { data, error } = schema.safeParse(parameters);
      if (error) throw new Refusal("invalid_arguments", { errors: [z.prettifyError(error)] });
      return handle(workspace, data as z.output<z.ZodObject<Shape>>);
    },
  };
}

export function requireScope(workspace: Workspace, needed: string): void {
  if (workspace.settings.missingScopes.includes(needed))
    throw new Refusal("missing_scope", { needed, blameless: true });
}

function conversationFor(workspace: Workspace, id: string, access: "history" | "read"): Conversation {
  const conversation = workspace.joined(id);
  requireScope(workspace, `${conversation.isDirect ? "im" : "channels"}:${access}`);
  return conversation;
}

function setOff(
  workspace: Workspace,
  { mentions, links }: Content,
  given: z.output<z.ZodObject<typeof newMessage>>,
): void {
  workspace.mentions.push(...mentions);
  if (given.link_names || given.parse === "full")
    workspace.mentions.push(...(given.text.match(/@\w+/g) ?? []));
  if (given.unfurl_links === false && given.unfurl_media === false) return;
  const bare = given.parse === "none" ? [] : (given.text.match(/https?:\/\/[^\s|>]+/g) ?? []);
  workspace.previews.push(...links, ...bare);
}

function page(workspace: Workspace, all: Message[], given: z.output<z.ZodObject<typeof paging>>): Fields {
  const { oldest, latest, inclusive, cursor, limit } = given;
  const within = all.filter(({ ts }) =>
    inclusive ? Number(ts) >= oldest && Number(ts) <= latest : Number(ts) > oldest && Number(ts) < latest,
  );
  const start = cursor ? within.findIndex(({ ts }) => btoa(`next_ts:${ts}`) === cursor) : 0;
  if (start < 0) throw new Refusal("invalid_cursor");
  const end = start + Math.min(limit, workspace.settings.pageSize);
  const next = within[end];
  return {
    messages: within.slice(start, end),
    has_more: next !== undefined,
    response_metadata: { next_cursor: next ? btoa(`next_ts:${next.ts}`) : "" },
  };
}

/** The methods that take the bot token. */
export const METHODS: Readonly<Record<string, Method>> = {
  "auth.test": method({ perMinute: 600 }, {}, () => ({
    team: "Simulated Works",
    team_id: TEAM,
    enterprise_id: ENTERPRISE,
    user: "coffer",
    user_id: BOT.user,
    bot_id: BOT.id,
  })),

  "chat.postMessage": method(
    { scope: "chat:write", sends: true, perMinute: 600 },
    { ...newMessage, thread_ts: ts.optional() },
    (workspace, given) => {
      const conversation = workspace.joined(given.channel);
      const content = readContent(given.text.slice(0, 40_000), given.blocks);
      setOff(workspace, content, given);
      const fields = { ...FROM_BOT, text: given.text, blocks: content.blocks };
      const posted = workspace.post(conversation, fields, given.thread_ts);
      const { text, buttons } = content;
      workspace.record.add({
        id: posted.ts,
        chatId: conversation.chatId,
        threadId: posted.thread_ts,
        text,
        buttons,
      });
      return { channel: conversation.id, ts: posted.ts, message: posted };
    },
  ),

  "chat.update": method({ scope: "chat:write", perMinute: 50 }, { ...message, ts }, (workspace, given) => {
    const target = workspace.find(workspace.joined(given.channel), given.ts);
    if (!target) throw new Refusal("message_not_found");
    if (target.bot_id !== BOT.id) throw new Refusal("cant_update_message");
    if (Buffer.byteLength(given.text) > 4000) throw new Refusal("msg_too_long");
    const content = readContent(given.text, given.blocks);
    setOff(workspace, content, given);
    Object.assign(target, { text: given.text, blocks: content.blocks });
    workspace.record.edit(target.ts, { text: content.text, buttons: content.buttons });
    return { channel: given.channel, ts: target.ts, text: given.text };
  }),

  "conversations.history": method({ perMinute: 50 }, paging, (workspace, given) => {
    const { messages } = conversationFor(workspace, given.channel, "history");
    const shown = messages.filter(
      ({ ts, thread_ts = ts, subtype }) => thread_ts === ts || subtype === "thread_broadcast",
    );
    return page(workspace, shown.reverse(), given);
  }),

  "conversations.replies": method({ perMinute: 50 }, { ...paging, ts }, (workspace, given) => {
    const conversation = conversationFor(workspace, given.channel, "history");
    const parent = workspace.find(conversation, given.ts);
    if (!parent) throw new Refusal("thread_not_found", { blameless: true });
    const replies = conversation.messages.filter((one) => one.thread_ts === parent.ts && one !== parent);
    const answer = page(workspace, replies, given);
    // The parent leads every page, whatever the range.
    return { ...answer, messages: [parent, ...(answer.messages as Message[])] };
  }),

  "conversations.info": method({ perMinute: 50 }, { channel: z.string() }, (workspace, { channel }) => {
    const conversation = workspace.conversations.get(channel);
    if (!conversation) throw new Refusal("channel_not_found", { blameless: true });
    const { isDirect, hasBot } = conversation;
    requireScope(workspace, isDirect ? "im:read" : "channels:read");
    return { channel: { id: channel, is_im: isDirect, ...(!isDirect && { is_member: hasBot }) } };
  }),

  "users.info": method(
    { scope: "users:read", perMinute: 100 },
    { user: z.string(), include_locale: flag },
    (workspace, { user: id, include_locale }) => {
      const profile = id === BOT.user ? { name: "Coffer" } : workspace.users.get(id);
      if (!profile) throw new Refusal("user_not_found", { blameless: true });
      const { name = `user${id}`, account, locale = "en-US" } = profile;
      const isExternal = account === "external";
      const user = {
        id,
        name: name.toLowerCase(),
        team_id: isExternal || account === "colleague" ? "T0OTHER" : TEAM,
        enterprise_user: isExternal ? undefined : { id, enterprise_id: ENTERPRISE },
        profile: { real_name: name, display_name: "" },
        is_bot: id === BOT.user,
        // `is_stranger` is only for people who share no channel with the bot, so it is never set here.
        is_restricted: account === "guest" || account === "single-channel guest",
        is_ultra_restricted: account === "single-channel guest",
        locale: include_locale ? locale : undefined,
      };
      return { user };
    },
  ),

  "files.info": method({ scope: "files:read", perMinute: 100 }, { file: z.string() }, (workspace, given) => {
    const file = workspace.files.get(given.file);
    if (!file) throw new Refusal("file_not_found", { blameless: true });
    return { file: file.fields };
  }),

  "files.getUploadURLExternal": method(
    { scope: "files:write", perMinute: 100 },
    { filename: z.string().min(1), length: z.coerce.number().int().min(1).max(1e9) },
    (workspace, { filename, length }) => {
      const { id } = workspace.addFile(filename, length).fields;
      return { file_id: id, upload_url: `${workspace.url}/upload/v1/${id}` };
    },
  ),

  "files.completeUploadExternal": method(
    { scope: "files:write", sends: true, perMinute: 100 },
    {
      files: json.pipe(z.tuple([z.strictObject({ id: z.string(), title: z.string().optional() })])),
      channel_id: z.string(),
      thread_ts: ts.optional(),
    },
    (workspace, { files: [{ id }], channel_id, thread_ts }) => {
      const conversation = workspace.joined(channel_id);
      const { name = "", content, fields } = workspace.files.get(id) ?? {};
      if (!content) throw new Refusal("file_not_found");
      const posted = workspace.post(
        conversation,
        { ...FROM_BOT, subtype: "file_share", files: [fields] },
        thread_ts,
      );
      workspace.record.add({
        id: posted.ts,
        chatId: conversation.chatId,
        threadId: posted.thread_ts,
        text: "",
        buttons: [],
        file: { name, content, asPicture: /\.(png|jpe?g|gif|webp)$/i.test(name) },
      });
      return { files: [{ id, title: name }] };
    },
  ),
};
