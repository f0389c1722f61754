import { BotMessages } from "./bot-messages.ts";
import { listMessages } from "./history.ts";
import {
  APP_ID,
  BOT,
  type Fields,
  type Message,
  placeOf,
  Refusal,
  TENANT_KEY,
  type Tenant,
  threadIdOf,
  violation,
} from "./tenant.ts";

const MIB = 1024 * 1024;
const SENDING = ["im:message", "im:message:send_as_bot"];
const READING = ["im:message", "im:message:readonly"];
const UPLOADING = ["im:resource", "im:resource:upload"];
/** What stands for a card of version 2.0 unless its source is asked for. */
const CARD_STUB = { title: null, elements: [[{ tag: "text", text: "请升级至最新版本客户端，以查看内容" }]] };

/** One route that takes a tenant access token. */
export interface Endpoint {
  /** Any one of these will do. */
  readonly scopes?: readonly string[];
  /** Returns the answer less its `code`, or a file. `ids` are those in the path. */
  handle(body: Fields, ids: readonly string[]): Fields | Uint8Array;
}

export function endpoints(tenant: Tenant): Readonly<Record<string, Endpoint>> {
  const bot = new BotMessages(tenant);
  const editing = (type: "interactive" | "text"): Endpoint => ({
    scopes: [...SENDING, "im:message:update"],
    handle(body, [id = ""]) {
      bot.edit(id, type, body);
      return { data: {} };
    },
  });
  const upload = (kind: "img" | "file", name: unknown, content: unknown, mostBytes: number): string => {
    if (!(content instanceof Uint8Array) || typeof name !== "string")
      throw violation(234001, "Invalid request param.");
    if (content.length === 0) throw violation(234010, "File's size can't be 0.");
    if (content.length > mostBytes) throw violation(234006, "The file size exceed the max value.");
    return tenant.addFile(kind, name, content);
  };

  return {
    "GET /bot/v3/info": {
      handle() {
        if (tenant.options.botEnabled === false) throw new Refusal(11205, "app do not have bot");
        return { bot: { activate_status: 2, app_name: BOT.name, open_id: BOT.openId } };
      },
    },
    "GET /application/v6/scopes": {
      handle: () => ({
        data: {
          scopes: tenant.scopes.map((scope_name) => ({ scope_name, grant_status: 1, scope_type: "tenant" })),
        },
      }),
    },
    "POST /im/v1/messages": { scopes: SENDING, handle: (body) => ({ data: itemOf(bot.create(body)) }) },
    "POST /im/v1/messages/:id/reply": {
      scopes: SENDING,
      handle: (body, [id = ""]) => ({ data: itemOf(bot.reply(id, body)) }),
    },
    "PATCH /im/v1/messages/:id": editing("interactive"),
    "PUT /im/v1/messages/:id": editing("text"),
    "GET /im/v1/messages": {
      scopes: [...READING, "im:message.history:readonly"],
      handle(query) {
        const { messages, ...paging } = listMessages(tenant, query);
        const withCards = query.card_msg_content_type === "user_card_content";
        const items = messages.map((message) => ({
          ...itemOf(message, withCards),
          ...(message.hasThread && { thread_id: threadIdOf(message) }),
          ...(message.recalled && { deleted: true, body: { content: "This message was recalled" } }),
        }));
        return { data: { ...paging, items } };
      },
    },
    "GET /im/v1/messages/:id": {
      scopes: READING,
      handle(query, [id = ""]) {
        const message = tenant.message(id);
        if (message.recalled)
          throw new Refusal(230110, "Action unavailable as the message has been deleted.");
        const withCards = query.card_msg_content_type === "user_card_content";
        const flatten = (one: Message, upper?: Message): Fields[] => [
          { ...itemOf(one, withCards), ...(upper && { upper_message_id: upper.id }) },
          ...(one.children ?? []).flatMap((child) => flatten(child, one)),
        ];
        return { data: { items: flatten(message) } };
      },
    },
    "GET /im/v1/messages/:id/resources/:id": {
      scopes: READING,
      handle(query, [id = "", key = ""]) {
        const { content, children, recalled } = tenant.message(id);
        const file = tenant.files.get(key);
        if (children) throw violation(234043, "Unsupported message type.");
        if (query.type !== (key.startsWith("img_") ? "image" : "file"))
          throw violation(234001, "Invalid type.");
        if (!file || recalled || !content.includes(key)) throw new Refusal(234003, "File not in msg.");
        tenant.record.countDownload();
        return file.content;
      },
    },
    "POST /im/v1/images": {
      scopes: UPLOADING,
      handle({ image_type, image }) {
        if (image_type !== "message") throw violation(234001, "Invalid image_type.");
        return { data: { image_key: upload("img", "image", image, 10 * MIB) } };
      },
    },
    "POST /im/v1/files": {
      scopes: UPLOADING,
      handle({ file_type, file_name, file }) {
        if (!/^(opus|mp4|pdf|doc|xls|ppt|stream)$/.test(String(file_type)))
          throw violation(234001, "Invalid file_type.");
        return { data: { file_key: upload("file", file_name, file, 30 * MIB) } };
      },
    },
  };
}

/** A message as the API returns it, which is not as an event has it. */
function itemOf(message: Message, withCards = false): Fields {
  const { sender, type, content, mentionsBot } = message;
  return {
    ...placeOf(message),
    msg_type: type,
    deleted: false,
    sender: sender
      ? { id: sender.openId, id_type: "open_id", sender_type: "user", tenant_key: sender.tenantKey }
      : { id: APP_ID, id_type: "app_id", sender_type: "app", tenant_key: TENANT_KEY },
    body: { content: type === "interactive" && !withCards ? JSON.stringify(CARD_STUB) : content },
    ...(mentionsBot && {
      mentions: [{ key: "@_user_1", id: BOT.openId, id_type: "open_id", name: BOT.name }],
    }),
  };
}
