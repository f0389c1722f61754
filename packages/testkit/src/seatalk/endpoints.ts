import { z } from "zod";
import { parse, type Shown, show } from "./bot-content.ts";
import { BOT_SEATALK_ID, groupShape, type Post, Refusal, type World } from "./world.ts";

const TYPING_WINDOW_MS = 30_000;
const BOT = { seatalk_id: BOT_SEATALK_ID, employee_code: "", email: "", sender_type: 2 };

const id = z.string().min(1);
const direct = z.object({ employee_code: id });
const group = z.object({ group_id: id });
const threaded = z.object({ thread_id: z.string().optional() });
const sending = threaded.extend({
  message: z.looseObject({
    tag: z.string(),
    thread_id: z.string().default(""),
    quoted_message_id: z.string().default(""),
  }),
});
const updating = z.object({ message_id: id, message: z.object({ interactive_message: z.unknown() }) });
const reading = z.object({ message_id: id });

/** An endpoint that needs a token. */
export interface Endpoint {
  readonly method: "GET" | "POST";
  /** Calls allowed, by window in milliseconds. */
  readonly limits: Readonly<Record<number, number>>;
  /** Injected faults strike it. */
  readonly sends?: boolean;
  /** Returns the fields that go beside `code`, or throws a `Refusal`. */
  handle(world: World, body: unknown): object;
}

export const ENDPOINTS: Readonly<Record<string, Endpoint>> = {
  "/messaging/v2/single_chat": {
    method: "POST",
    limits: { 60000: 300, 1000: 20 },
    sends: true,
    handle: (world, body) => send(world, employeeOf(world, body), body),
  },
  "/messaging/v2/group_chat": {
    method: "POST",
    limits: { 60000: 100, 1000: 20 },
    sends: true,
    handle: (world, body) => send(world, groupOf(world, body), body),
  },
  "/messaging/v2/single_chat_typing": {
    method: "POST",
    limits: { 60000: 300 },
    handle: (world, body) => typing(world, employeeOf(world, body), body),
  },
  "/messaging/v2/group_chat_typing": {
    method: "POST",
    limits: { 60000: 300 },
    handle: (world, body) => typing(world, groupOf(world, body), body),
  },
  "/messaging/v2/update": { method: "POST", limits: { 60000: 100, 1000: 20 }, handle: update },
  "/messaging/v2/get_message_by_message_id": {
    method: "GET",
    limits: { 60000: 100, 1000: 20 },
    handle: read,
  },
};

function employeeOf(world: World, body: unknown): string {
  const code = parse(direct, body).employee_code;
  // A bot may write first, and any `Person.id` is someone.
  if (!world.employees.has(code) && !/^\d+$/.test(code)) throw new Refusal(3001, "no user has that code");
  return code;
}

function groupOf(world: World, body: unknown): string {
  const groupId = parse(group, body).group_id;
  if (!world.groups.has(groupId)) throw new Refusal(7000, "no such group");
  return groupId;
}

function checkThread(world: World, chatId: string, threadId: string | undefined): void {
  if (!threadId) return;
  const root = world.recentPost(threadId);
  if (root?.chatId !== chatId || root.threadId !== "") throw new Refusal(4010, "thread not found");
}

function send(world: World, chatId: string, body: unknown): object {
  const { message, thread_id: strayThreadId } = parse(sending, body);
  const { tag, thread_id: threadId, quoted_message_id: quotedId } = message;
  const inGroup = world.groups.has(chatId);
  const { mentions, ...shown } = show(tag, message[tag], world.settings.strictBytes);
  checkThread(world, chatId, threadId);
  if (quotedId) {
    const quoted = world.recentPost(quotedId);
    const sameFeed = inGroup && quoted?.chatId === chatId && quoted.threadId === threadId;
    if (!sameFeed) throw new Refusal(4005, "the quoted message is too old or in another feed");
  }
  if (inGroup && threadId && mentions.includes("0")) throw new Refusal(4011, "@all in a thread");
  if (inGroup) world.mentions.push(...mentions);
  if (strayThreadId) world.record.addViolation("thread_id beside message is ignored");

  const content = readableContent(world, tag, message[tag], shown);
  const post = world.post({ chatId, threadId, quotedId, sender: BOT, content });
  if (inGroup && !threadId) world.followedThreads.add(post.id);
  world.record.add({ id: post.id, chatId, ...(threadId && { threadId }), ...shown });
  return world.settings.omitMessageIds && !inGroup && tag === "text" ? {} : { message_id: post.id };
}

function readableContent(
  world: World,
  tag: string,
  body: unknown,
  shown: Omit<Shown, "mentions">,
): Post["content"] {
  if (shown.file) return fileContent(world, shown.file.name, shown.file.content, shown.file.asPicture);
  return { tag, [tag]: tag === "text" ? { plain_text: shown.text, mentioned_list: [] } : body };
}

/** Keeps the bytes for download, and returns the message content that points to them. */
export function fileContent(
  world: World,
  filename: string,
  bytes: Uint8Array,
  picture: boolean,
): Post["content"] {
  const path = `/messaging/v2/file/${world.nextId("f")}`;
  world.files.set(path, { content: bytes, at: world.now() });
  const content = `${world.url}${path}?seq=1`;
  return picture ? { tag: "image", image: { content } } : { tag: "file", file: { content, filename } };
}

function typing(world: World, chatId: string, body: unknown): object {
  checkThread(world, chatId, parse(threaded, body).thread_id);
  if (world.now() - (world.lastEventAt.get(chatId) ?? 0) > TYPING_WINDOW_MS) {
    throw new Refusal(4014, "no event from the user in the last 30 seconds");
  }
  world.record.countTyping(chatId);
  return {};
}

function update(world: World, body: unknown): object {
  const { message_id, message } = parse(updating, body);
  const { text, buttons, mentions } = show("interactive_message", message.interactive_message, false);
  const post = world.recentPost(message_id);
  if (post?.content.tag !== "interactive_message") throw new Refusal(4012, "may not update this message");
  if (world.groups.has(post.chatId)) world.mentions.push(...mentions);
  world.record.edit(message_id, { text, buttons });
  return {};
}

function read(world: World, query: unknown): object {
  const post = world.recentPost(parse(reading, query).message_id);
  if (!post) throw new Refusal(4009, "message not found or expired");
  return groupShape(post);
}
