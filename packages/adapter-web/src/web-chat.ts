import { randomUUID } from "node:crypto";
import { once } from "node:events";
import {
  type AdapterHost,
  type ChannelAdapter,
  CofferError,
  checkKeys,
  type Envelope,
  type MessageRef,
  PlatformError,
  plainText,
} from "@coffer/channel-core";
import { ChatLog, type WebChatMessage } from "./chat-log.ts";
import { FileShelf, MAX_FILE_BYTES, type WebChatFile } from "./file-shelf.ts";

const MAX_MESSAGE_LENGTH = 60_000;
const TYPING_MS = 5000;
const SWEEP_MS = 3_600_000;
const FILE_GONE = {
  en: "The chat no longer holds that file. Send it again.",
  zh: "聊天中已没有那个文件，请重新发送。",
};

/** The one person who writes in a web chat. Whoever can reach the chat is that person, so guard the way to it. */
export interface WebChatOwner {
  readonly chatId: string;
  readonly senderId: string;
  readonly chatKind: "private";
}

/** The owner of the console's chat. */
export const webChatOwner: WebChatOwner = { chatId: "console", senderId: "operator", chatKind: "private" };

/** What `webChat` takes. Without ids, its owner is the console's. */
export interface WebChatOptions extends Partial<WebChatOwner> {
  /** Where its files are kept. Without it they are in memory, and a restart loses them. */
  readonly directory?: string;
  /** How long a message or file is kept. Without it, until newer ones push it out. */
  readonly keepMs?: number;
}

/** The chat, or what has changed in it. */
export interface WebChatView {
  readonly revision: number;
  /** Messages from before this time are no longer kept. */
  readonly since: number;
  /** How much longer the bot counts as typing. */
  readonly typingMs: number;
  readonly commands: readonly { readonly name: string; readonly description: string }[];
  /** Oldest first. */
  readonly messages: readonly WebChatMessage[];
}

/** An adapter whose platform is a page in a browser, with the methods that the page's server calls. */
export interface WebChat extends ChannelAdapter {
  /** For `switchboard.admit`. */
  readonly owner: WebChatOwner;
  /**
   * Resolves once the message is stored. `replyTo` is a message's id. A message whose `key` has been used is not
   * taken again. Fails with `CHAT_UNAVAILABLE`, `EMPTY_TEXT` or `NO_SUCH_FILE`.
   */
  say(text: string, fileIds?: readonly string[], replyTo?: number, key?: string): Promise<void>;
  tap(value: string): Promise<void>;
  /** Holds a file for a later `say`. Fails with `TOO_LARGE`. */
  upload(name: string, content: Uint8Array): WebChatFile;
  /** Fails with `NO_SUCH_FILE` once newer files have pushed it out. */
  file(id: string): WebChatFile & { readonly content: Uint8Array };
  /** With `after`, only the messages that are new or changed since that revision. */
  read(after?: number): WebChatView;
  /** Drops every message and file. Call it when the owner has been forgotten. */
  clear(): Promise<void>;
  /** Calls back whenever `read` has something new. Returns the way to stop. */
  onChange(listener: () => void): () => void;
}

/**
 * Makes the chat. It keeps its newest messages in the switchboard's store, whether or not a page is open.
 *
 * ```ts
 * const chat = webChat();
 * const switchboard = createSwitchboard({ store, agents, channels: { [WEB_CHAT_CHANNEL]: { adapter: chat } } });
 * const api = createAdminApi({ switchboard, audit: store.audit, database: store, token, webChat: chat });
 * ```
 */
export function webChat(options: WebChatOptions = {}): WebChat {
  checkKeys(options, "webChat's options", ["chatId", "senderId", "chatKind", "directory", "keepMs"]);
  const { directory, keepMs, ...ids } = options;
  const owner = { ...webChatOwner, ...ids };
  const log = new ChatLog(owner.senderId, keepMs);
  const shelf = new FileShelf(directory);
  const listeners = new Set<() => void>();
  let host: AdapterHost | undefined;
  let commands: WebChatView["commands"] = [];
  let typingUntil = 0;

  function changed(): void {
    for (const listener of listeners) listener();
  }

  function draft(from: WebChatMessage["from"], content: Partial<WebChatMessage>): WebChatMessage {
    const blank = { text: plainText(""), buttons: [], files: [] };
    return { id: log.nextId(), from, at: Date.now(), ...blank, ...content, silent: content.silent ?? false };
  }

  function dropBefore(time: number): void {
    log.dropBefore(time);
    shelf.dropBefore(time);
  }

  function expire(): void {
    if (keepMs !== undefined) dropBefore(Date.now() - keepMs);
  }

  /** A page sees the message at once, and its sender hears of it once it is stored. */
  async function show(message: WebChatMessage): Promise<MessageRef> {
    log.put(message);
    changed();
    await log.save();
    return String(message.id);
  }

  function send(content: Partial<WebChatMessage>): Promise<MessageRef> {
    typingUntil = 0;
    return show(log.sentWith("bot", content.key) ?? draft("bot", content));
  }

  async function amend(ref: MessageRef, change: Partial<WebChatMessage>): Promise<void> {
    const message = log.get(Number(ref));
    if (message?.from !== "bot") {
      throw new PlatformError({ kind: "refused" }, "The chat no longer holds that message.");
    }
    await show({ ...message, ...change });
  }

  async function receive(
    content: Pick<Envelope, "text" | "attachments" | "tap" | "messageId" | "replyTo" | "quotes">,
    eventId: string = randomUUID(),
  ): Promise<void> {
    const receipt = await host?.receive({ eventId, sentAt: Date.now(), ...owner, ...content });
    if (receipt === "taken") return;
    throw new CofferError(
      "CHAT_UNAVAILABLE",
      receipt
        ? "The chat's owner is not paired. Admit it to the channel, and try again."
        : "The chat's channel is not running here. Enable it, or open the instance that holds it.",
    );
  }

  function described(id: string): WebChatFile {
    const found = shelf.describe(id);
    if (!found) throw new CofferError("NO_SUCH_FILE", FILE_GONE);
    return found;
  }

  return {
    async listen(listening, signal) {
      await log.restore(listening.state);
      if (signal.aborted) return;
      expire();
      const sweeper = keepMs === undefined ? undefined : setInterval(expire, SWEEP_MS).unref();
      host = listening;
      changed();
      listening.connected();
      await once(signal, "abort");
      clearInterval(sweeper);
      if (host === listening) host = undefined;
    },
    send: (_to, { text, silent, key }) => send({ text, silent, key }),
    fits: ({ text }) => text.length <= MAX_MESSAGE_LENGTH,
    editing: { edit: (_to, ref, text) => amend(ref, { text }) },
    buttons: {
      max: 50,
      send: (_to, { text, silent, key }, buttons) => send({ text, silent, buttons, key }),
      close: (_to, ref, text) => amend(ref, { text, buttons: [] }),
    },
    typing: {
      everyMs: TYPING_MS - 1000,
      async show() {
        typingUntil = Date.now() + TYPING_MS;
        changed();
      },
    },
    files: {
      maxDownloadBytes: MAX_FILE_BYTES,
      maxUploadBytes: MAX_FILE_BYTES,
      async *download({ ref }) {
        const content = shelf.content(String(ref));
        if (!content) throw new PlatformError({ kind: "refused" }, FILE_GONE);
        yield content;
      },
      async send(_to, outgoing) {
        await send({ files: [shelf.add(outgoing)], silent: outgoing.silent });
      },
    },
    menu: {
      async publish(published) {
        commands = published;
        changed();
      },
    },

    owner,
    async say(text, fileIds = [], replyTo, key) {
      if (log.sentWith("owner", key)) return log.save();
      const files = fileIds.map(described);
      if (!text.trim() && files.length === 0) {
        throw new CofferError("EMPTY_TEXT", "The message is empty. Give it some text or a file.");
      }
      // The id is taken now, so that a quick reply sorts after it. The message is shown only once it is stored.
      const message = draft("owner", { text: plainText(text), files, key });
      const attachments = files.map(({ id, name, bytes }) => ({ ref: id, name, bytes }));
      const quoted = replyTo === undefined ? undefined : log.get(replyTo)?.text.text;
      await receive(
        {
          text,
          messageId: String(message.id),
          ...(replyTo !== undefined && { replyTo: String(replyTo) }),
          ...(quoted && { quotes: [{ kind: "reply", text: quoted }] }),
          ...(files.length > 0 && { attachments }),
        },
        key && `key:${key}`,
      );
      await show(log.sentWith("owner", key) ?? message);
    },
    tap(value) {
      const tapped = log.withButton(value);
      return receive({ text: "", tap: value, ...(tapped && { messageId: String(tapped.id) }) });
    },
    upload(name, content) {
      if (content.length > MAX_FILE_BYTES) {
        throw new CofferError(
          "TOO_LARGE",
          `The file is over ${MAX_FILE_BYTES / 2 ** 20} MiB. Send a smaller one.`,
        );
      }
      return shelf.add({ name, content, image: false });
    },
    file(id) {
      const content = shelf.content(id);
      if (!content) throw new CofferError("NO_SUCH_FILE", FILE_GONE);
      return { ...described(id), content };
    },
    read(after = 0) {
      expire();
      return {
        revision: log.revision,
        since: log.since,
        typingMs: Math.max(0, typingUntil - Date.now()),
        commands,
        // A revision from the future was read before a restart.
        messages: log.changedAfter(after > log.revision ? 0 : after),
      };
    },
    clear() {
      dropBefore(Number.POSITIVE_INFINITY);
      changed();
      return log.save();
    },
    onChange(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}
