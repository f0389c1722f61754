import { once } from "node:events";
import { expect, test } from "vitest";
import { checkRule, rulesFor } from "../src/suites/adapter/rules.ts";
import { describeAdapter } from "../src/suites/adapter-suite.ts";

const people = { owner: { id: "owner@chat.example" }, stranger: { id: "stranger@chat.example" } };
const same = (sound) => sound;

/** The least that a plugin author supplies, with room for one mistake. */
function minimal({ envelope = same, deliver, text = same, wrap = same, connects = true } = {}) {
  return () => {
    const acknowledged = new Set();
    const sent = [];
    let listener = null;
    let lastId = 0;
    let lastFrom = null;
    const adapter = {
      dropsMissedEvents: true,
      async listen(host, signal) {
        let count = 0;
        listener = ({ id, from, body, tap }) => {
          const sound = { eventId: id, chatId: from, chatKind: "private", senderId: from, text: body, tap };
          const receive = () => host.receive(envelope(sound, ++count));
          const acknowledge = () => acknowledged.add(id);
          (deliver?.(receive, acknowledge) ?? receive().then(acknowledge)).catch(() => {});
        };
        if (connects) host.connected();
        await once(signal, "abort");
        listener = null;
      },
      send: async (to, message) => void sent.push({ to: to.chatId, text: text(message.text.text) }),
      fits: (candidate) => candidate.text.length <= 2000,
      buttons: {
        max: 3,
        send: async (to, { text }, buttons) => void sent.push({ to: to.chatId, text: text.text, buttons }),
      },
    };
    const platform = {
      async say(person, body) {
        lastFrom = person.id;
        listener?.({ id: String(++lastId), from: person.id, body });
        return String(lastId);
      },
      tap(person, { buttons }, label) {
        const { value } = buttons.find((button) => button.label === label);
        listener?.({ id: String(++lastId), from: person.id, body: "", tap: value });
      },
      messages: async (chatId) => sent.filter((message) => message.to === chatId),
      acknowledged: async (id) => acknowledged.has(id),
    };
    return { adapter: wrap(adapter, () => lastFrom), platform, people };
  };
}

describeAdapter("A minimal adapter", minimal());

test.each([
  [
    "acknowledges early",
    { deliver: (receive, acknowledge) => acknowledge() && receive() },
    [/only once receive has resolved: .*before host.receive had resolved/, /could not be stored/],
  ],
  [
    "acknowledges what was not stored",
    { deliver: (receive, acknowledge) => receive().finally(acknowledge) },
    [/could not be stored: .*although host.receive rejected/],
  ],
  [
    "drops the sender",
    { envelope: (sound) => ({ ...sound, senderId: undefined }) },
    [/tells one person from another: senderId must name the sender/, /a tap's sender/],
  ],
  [
    "reuses event ids",
    { envelope: (sound) => ({ ...sound, eventId: sound.tap ?? sound.text }) },
    [/its own id/],
  ],
  [
    "counts its events from 1",
    { envelope: (sound, count) => ({ ...sound, eventId: `${count}` }) },
    [/not a counter/],
  ],
  [
    "gives a message's taps one id",
    { envelope: (sound) => (sound.tap ? { ...sound, eventId: "card" } : sound) },
    [/each tap needs an eventId/],
  ],
  [
    "leaves text out of a tap",
    { envelope: (sound) => ({ ...sound, text: sound.text || undefined }) },
    [/malformed envelope:.*expected string.*at text/s],
  ],
  [
    "does not say how many buttons fit",
    { wrap: (sound) => ({ ...sound, buttons: { send: sound.buttons.send } }) },
    [/buttons.max must/],
  ],
  [
    "answers whoever wrote last",
    {
      wrap: (sound, last) => ({ ...sound, send: (_to, message) => sound.send({ chatId: last() }, message) }),
    },
    [/a stranger could get/],
  ],
  [
    "returns from listen at once",
    { wrap: (sound) => ({ ...sound, listen: async (...args) => void sound.listen(...args) }) },
    [/must not return before its signal aborts/],
  ],
  [
    "dates messages by a stopped clock",
    { envelope: (sound) => ({ ...sound, sentAt: 1.7e12 }) },
    [/sentAt must be when the message was sent/],
  ],
  [
    "gives every message one id",
    { envelope: (sound) => ({ ...sound, messageId: sound.chatId }) },
    [/must differ in messageId/],
  ],
  [
    "drops every message that has a key",
    {
      wrap: (sound) => ({
        ...sound,
        send: async (to, message) => (message.key ? undefined : sound.send(to, message)),
      }),
    },
    [/each key must give one message/],
  ],
  ["reads markup in text", { text: (sound) => sound.replace(/<\/?b>/g, "") }, [/reads no markup/]],
  ["cuts long text short", { text: (sound) => sound.slice(0, 1000) }, [/whatever it says fits/]],
])("catches an adapter that %s, and only by those rules", async (_mistake, mistake, expected) => {
  const factory = minimal(mistake);
  const results = await Promise.all(
    (await rulesFor(factory)).map((rule) =>
      checkRule(rule, factory, 500).catch((error) => `${rule.name}: ${error.message}`),
    ),
  );
  expect(results.filter(Boolean)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test("catches an adapter that never says that it has connected", async () => {
  const factory = minimal({ connects: false });
  const [rule] = await rulesFor(factory);
  await expect(checkRule(rule, factory, 50)).rejects.toThrow("must call host.connected()");
});
