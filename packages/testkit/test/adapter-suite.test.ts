import { once } from "node:events";
import { expect, test } from "vitest";
import { checkRule, rulesFor } from "../src/suites/adapter/rules.ts";
import { describeAdapter } from "../src/suites/adapter-suite.ts";

const people = { owner: { id: "owner@chat.example" }, stranger: { id: "stranger@chat.example" } };

/** The least that a plugin author supplies, with room for one mistake. */
function minimal({ envelope = (sound) => sound, deliver, text = (sound) => sound, connects = true } = {}) {
  return () => {
    const acknowledged = new Set();
    const sent = [];
    let listener = null;
    let lastId = 0;
    const adapter = {
      dropsMissedEvents: true,
      async listen(host, signal) {
        listener = ({ id, from, body }) => {
          const sound = { eventId: id, chatId: from, chatKind: "private", senderId: from, text: body };
          const receive = () => host.receive(envelope(sound));
          const acknowledge = () => acknowledged.add(id);
          (deliver?.(receive, acknowledge) ?? receive().then(acknowledge)).catch(() => {});
        };
        if (connects) host.connected();
        await once(signal, "abort");
        listener = null;
      },
      send: async (to, message) => void sent.push({ to: to.chatId, text: text(message.text.text) }),
      fits: (candidate) => candidate.text.length <= 2000,
    };
    const platform = {
      async say(person, body) {
        listener?.({ id: String(++lastId), from: person.id, body });
        return String(lastId);
      },
      messages: async (chatId) => sent.filter((message) => message.to === chatId),
      acknowledged: async (id) => acknowledged.has(id),
    };
    return { adapter, platform, people };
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
    [/tells one person from another: senderId must name the sender/],
  ],
  ["reuses event ids", { envelope: (sound) => ({ ...sound, eventId: sound.text }) }, [/its own id/]],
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
