import { randomUUID } from "node:crypto";
import type { AdapterHost } from "@coffer/channel-core";
import { expect } from "vitest";

export const OWNER = "4242";
export const STRANGER = "9001";
export const SUMMARY = /^(✅ done|❌ error|⏹ interrupted) · /;

/** A platform in memory with every capability. `overrides` replaces or removes parts of its adapter. */
export function testChat(overrides = {}) {
  const sent = [];
  const files = [];
  const downloads = [];
  const typing = [];
  let host: AdapterHost | undefined;

  const record = async (to, message, buttons = []) => {
    await chat.beforeSend(to, message);
    const ref = `${sent.length}`;
    sent.push({ ...to, ...message.text, silent: message.silent ?? false, buttons, edits: 0, ref });
    return ref;
  };
  const rewrite = (ref, change) => Object.assign(sent[ref], change, { edits: sent[ref].edits + 1 });

  const chat = {
    sent,
    files,
    downloads,
    typing,
    menu: [],
    beforeSend: async (_to, _message) => {},
    adapter: {
      async listen(given, signal) {
        host = given;
        given.connected();
        await new Promise((resolve) => signal.addEventListener("abort", resolve));
        host = undefined;
      },
      send: (to, message) => record(to, message),
      fits: ({ text }) => text.length <= 4096,
      editing: { edit: async (_to, ref, text) => void rewrite(ref, text) },
      buttons: {
        max: 8,
        send: (to, message, buttons) => record(to, message, buttons),
        close: async (_to, ref, text) => void rewrite(ref, { ...text, buttons: [] }),
      },
      typing: { everyMs: 50, show: async (to) => void typing.push(to.chatId) },
      files: {
        maxDownloadBytes: 1_000_000,
        maxUploadBytes: 1_000_000,
        async *download({ ref }) {
          downloads.push(ref);
          yield Buffer.from(ref, "latin1");
        },
        async send(to, file) {
          files.push(file);
          await record(to, { text: { text: `<file ${file.name}>`, spans: [] } });
        },
      },
      menu: { publish: async (commands) => void chat.menu.push(...commands) },
      webhook: { handle: async (request, given) => new Response(await given.receive(await request.json())) },
      ...overrides,
    },
    get host() {
      return host;
    },
    envelope: (text, fields = {}) => ({
      eventId: randomUUID(),
      chatId: fields.senderId ?? OWNER,
      chatKind: "private",
      senderId: OWNER,
      text,
      ...fields,
    }),
    say: (text, fields = {}) => host.receive(chat.envelope(text, fields)),
    tap: (message, label, fields = {}) =>
      chat.say("", { tap: message.buttons.find((button) => button.label === label).value, ...fields }),
    texts: (chatId) => sent.filter((one) => (chatId ?? one.chatId) === one.chatId).map((one) => one.text),
    summaries: () => chat.texts().filter((text) => SUMMARY.test(text)),
    /** The first message that matches, from position `from` on. */
    async next(pattern, from = 0) {
      const find = () => sent.slice(from).find(({ text }) => pattern.test(text));
      await expect
        .poll(() => find()?.text ?? chat.texts().slice(from))
        .toEqual(expect.stringMatching(pattern));
      return find();
    },
    /** Sends a command and returns the text of its answer. */
    async ask(text, fields = {}) {
      const from = sent.length;
      await chat.say(text, fields);
      return (await chat.next(/^(?!✅|❌|⏹)./, from)).text;
    },
    /** Sends a prompt and returns all that follows, up to its summary. */
    async turn(text, fields = {}) {
      const from = sent.length;
      await chat.say(text, fields);
      await chat.next(SUMMARY, from);
      return chat.texts().slice(from);
    },
  };
  return chat;
}
