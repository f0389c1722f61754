import { randomUUID } from "node:crypto";
import { once } from "node:events";
import {
  type AdapterHost,
  type ChannelAdapter,
  CofferError,
  type Envelope,
  type MessageRef,
  PlatformError,
  plainText,
} from "@coffer/channel-core";
import { ChatLog, type WebChatMessage } from "./chat-log.ts";
import { FileShelf, MAX_FILE_BYTES, type WebChatFile } from "./file-shelf.ts";

const MAX_MESSAGE_LENGTH = 60_000;
const TYPING_MS = 5000;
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
  /** Resolves once the message is stored. `replyTo` is a message's id. Fails with `CHAT_UNAVAILABLE`, `EMPTY_TEXT` or `NO_SUCH_FILE`. */
  say(text: string, fileIds?: readonly string[], replyTo?: number): Promise<void>;
  tap(value: string): Promise<void>;
  /** Holds a file for a later `say`. Fails with `TOO_LARGE`. */
  upload(name: string, content: Uint8Array): WebChatFile;
  /** Fails with `NO_SUCH_FILE` once newer files have pushed it out. */
  file(id: string): WebChatFile & { readonly content: Uint8Array };
  /** With `after`, only the messages that are new or changed since that revision. */
  read(after?: number): WebChatView;
  /** Calls back whenever `read` has something new. Returns the way to stop. */
  onChange(listener: () => void): () => void;
}

/** Makes the chat. It keeps its newest messages and files in memory, whether or not a page is open. */
export function webChat(owner: WebChatOwner = webChatOwner): WebChat {
  const log = new ChatLog();
  const shelf = new FileShelf();
  const listeners = new Set<() => void>();
  // The core remembers messages across restarts, while their ids here start again from 1.
  const refPrefix = `${randomUUID()}:`;
  const refOf = (id: number): MessageRef => refPrefix + id;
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

  function show(message: WebChatMessage, key?: string): MessageRef {
    log.put(message, key);
    changed();
    return refOf(message.id);
  }

  async function send(content: Partial<WebChatMessage>, key?: string): Promise<MessageRef> {
    typingUntil = 0;
    const repeated = key && log.sentWith(key);
    return repeated ? refOf(repeated.id) : show(draft("bot", content), key);
  }

  async function amend(ref: MessageRef, change: Partial<WebChatMessage>): Promise<void> {
    const message = ref.startsWith(refPrefix) ? log.get(Number(ref.slice(refPrefix.length))) : undefined;
    if (message?.from !== "bot") {
      throw new PlatformError({ kind: "refused" }, "The chat no longer holds that message.");
    }
    show({ ...message, ...change });
  }

  async function receive(
    content: Pick<Envelope, "text" | "attachments" | "tap" | "messageId" | "replyTo" | "quotes">,
  ): Promise<void> {
    const receipt = await host?.receive({ eventId: randomUUID(), sentAt: Date.now(), ...owner, ...content });
    if (receipt === "taken") return;
    throw new CofferError(
      "CHAT_UNAVAILABLE",
      receipt
        ? "The chat's owner is not paired. Admit it to the channel, and try again."
        : "The chat's channel is not running here. Enable it, or open the instance that holds it.",
    );
  }

  function file(id: string): ReturnType<WebChat["file"]> {
    const found = shelf.get(id);
    if (!found) throw new CofferError("NO_SUCH_FILE", FILE_GONE);
    return found;
  }

  return {
    async listen(listening, signal) {
      if (signal.aborted) return;
      host = listening;
      listening.connected();
      await once(signal, "abort");
      if (host === listening) host = undefined;
    },
    send: (_to, { text, silent, key }) => send({ text, silent }, key),
    fits: ({ text }) => text.length <= MAX_MESSAGE_LENGTH,
    editing: { edit: (_to, ref, text) => amend(ref, { text }) },
    buttons: {
      max: 50,
      send: (_to, { text, silent, key }, buttons) => send({ text, silent, buttons }, key),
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
        const found = shelf.get(String(ref));
        if (!found) throw new PlatformError({ kind: "refused" }, FILE_GONE);
        yield found.content;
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
    async say(text, fileIds = [], replyTo) {
      const files = fileIds.map(file).map(({ content: _, ...described }) => described);
      if (!text.trim() && files.length === 0) {
        throw new CofferError("EMPTY_TEXT", "The message is empty. Give it some text or a file.");
      }
      // It takes its place first, as the reply can come before the receipt, and is shown only once stored.
      const message = draft("owner", { text: plainText(text), files });
      const attachments = files.map(({ id, name, bytes }) => ({ ref: id, name, bytes }));
      const quoted = replyTo === undefined ? undefined : log.get(replyTo)?.text.text;
      await receive({
        text,
        messageId: refOf(message.id),
        ...(replyTo !== undefined && { replyTo: refOf(replyTo) }),
        ...(quoted && { quotes: [{ kind: "reply", text: quoted }] }),
        ...(files.length > 0 && { attachments }),
      });
      show(message);
    },
    tap(value) {
      const tapped = log.withButton(value);
      return receive({ text: "", tap: value, ...(tapped && { messageId: refOf(tapped.id) }) });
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
    file,
    read: (after = 0) => ({
      revision: log.revision,
      since: log.since,
      typingMs: Math.max(0, typingUntil - Date.now()),
      commands,
      // A revision from the future was read before a restart.
      messages: log.changedAfter(after > log.revision ? 0 : after),
    }),
    onChange(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}
