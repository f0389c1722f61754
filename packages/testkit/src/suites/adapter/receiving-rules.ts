import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import type { Bench, Rule } from "./bench.ts";
import { peopleOf } from "./subject.ts";

/** Nothing signals that an acknowledgement is not coming, so one is given this long to show. */
const EARLY_ACKNOWLEDGEMENT_MS = 200;

async function expectUnacknowledged(bench: Bench, id: string, rule: string): Promise<void> {
  await bench.until("what a person sends must reach host.receive", () => bench.received.length);
  await sleep(EARLY_ACKNOWLEDGEMENT_MS);
  expect(await bench.platform.acknowledged(id), rule).toBe(false);
}

/** What an adapter owes the core for each event. */
export const receivingRules: readonly Rule[] = [
  {
    name: "delivers a private message as plain JSON, with its text unchanged",
    async check(bench) {
      const text = 'Fix <b>*this*</b> & "that"\n  naïve 日本語 👩‍💻';
      const envelope = await bench.hear(text);
      expect(envelope.text, "text must be what the person typed").toBe(text);
      expect(envelope.chatKind, "chatKind must tell a private chat from a group").toBe("private");
      expect(envelope.more, "an ordinary message must not wait for more parts").toBeUndefined();
      expect(JSON.parse(JSON.stringify(envelope)), "an envelope must be plain JSON").toEqual(envelope);
    },
  },
  {
    name: "tells one person from another",
    async check(bench) {
      const { owner, stranger } = peopleOf(bench.subject);
      const [first, second] = [await bench.hear("one"), await bench.hear("two", undefined, stranger)];
      expect(
        [first.senderId, second.senderId],
        "senderId must name the sender: the gate rests on it",
      ).toEqual(bench.subject.anonymous ? [undefined, undefined] : [owner.id, stranger.id]);
      expect(first.chatId, "two people's private chats must differ in chatId").not.toBe(second.chatId);
    },
  },
  {
    name: "gives each event its own id, even with the same text",
    async check(bench) {
      const { owner, stranger } = peopleOf(bench.subject);
      const ids = new Set<string>();
      for (const person of [owner, owner, stranger]) ids.add((await bench.hear("yes", {}, person)).eventId);
      expect(ids.size, "an eventId must not be used twice: the second message would be dropped").toBe(3);

      await bench.stopListening();
      await bench.listen();
      const { eventId } = await bench.next(
        () => bench.platform.say(owner, "later"),
        ({ text }) => text === "later",
      );
      const rule =
        "an eventId must not come round again after a restart. Use the platform's id, not a counter";
      expect([...ids], rule).not.toContain(eventId);
    },
  },
  {
    name: "keeps one chat's messages in order",
    async check(bench) {
      const texts = Array.from({ length: 10 }, (_, index) => `message ${index}`);
      for (const text of texts) await bench.platform.say(bench.owner, text);
      const heard = (): string[] => [...new Set(bench.received.map((envelope) => envelope.text))];
      await bench.until("every message must reach host.receive", () => heard().length >= texts.length);
      expect(heard(), "host.receive must be called in the order of sending").toEqual(texts);
    },
  },
  {
    name: "listens until its signal aborts, and can listen again",
    async check(bench) {
      await bench.stopListening();
      await bench.listen();
      expect((await bench.hear("again")).text).toBe("again");
      expect(bench.received, "a stopped listener must deliver nothing").toHaveLength(1);
      const rule = 'listen must not return before its signal aborts. End it with await once(signal, "abort")';
      expect(bench.returnedEarly, rule).toBe(false);
    },
  },
  {
    name: "acknowledges a message only once receive has resolved",
    when: ({ platform }) => platform.acknowledged,
    async check(bench) {
      const commit = new AbortController();
      const committed = once(commit.signal, "abort");
      bench.store = async () => void (await committed);
      const id = String(await bench.platform.say(bench.owner, "keep this"));
      await expectUnacknowledged(bench, id, "it was acknowledged before host.receive had resolved").finally(
        () => commit.abort(),
      );
      await bench.until("a stored message must be acknowledged", () => bench.platform.acknowledged(id));
    },
  },
  {
    name: "does not acknowledge a message that could not be stored",
    when: ({ platform }) => platform.acknowledged,
    async check(bench) {
      bench.store = () => Promise.reject(new Error("The database is away."));
      const id = String(await bench.platform.say(bench.owner, "keep this"));
      await expectUnacknowledged(bench, id, "it was acknowledged although host.receive rejected");
      if (bench.adapter.dropsMissedEvents) return;
      bench.store = async () => {};
      const rule = "it must be delivered again, unless the adapter sets dropsMissedEvents";
      await bench.until(rule, () => bench.platform.acknowledged(id));
    },
  },
  {
    name: "gives a redelivery the same event id",
    when: ({ platform }) => platform.redeliver,
    async check(bench) {
      let id = "";
      const first = await bench.next(async () => {
        id = String(await bench.platform.say(bench.owner, "once"));
      });
      const second = await bench.next(() => bench.platform.redeliver(id));
      expect(second.eventId, "a new eventId would run the turn twice").toBe(first.eventId);
    },
  },
  {
    name: "receives again after its connections are cut",
    when: ({ platform }) => platform.cutConnections,
    async check(bench) {
      await bench.platform.cutConnections();
      await bench.until("a lost connection must end listen, or be mended", async () => {
        // A platform may drop what is sent during the gap.
        await bench.platform.say(bench.owner, "still there?");
        await sleep(50);
        return bench.received.length;
      });
    },
  },
  {
    name: "marks a group message that addresses the bot, and takes the mention out",
    when: ({ platform }) => platform.createGroup,
    async check(bench) {
      const group = await bench.platform.createGroup();
      await bench.platform.say(bench.owner, "small talk", { group, addressed: false });
      for (const text of ["run the tests", "/agent codex"]) {
        const said = (): unknown => bench.platform.say(bench.owner, text, { group });
        const envelope = await bench.next(said, (candidate) => candidate.text !== "small talk");
        expect(envelope).toMatchObject({
          text,
          chatKind: "group",
          addressed: true,
          senderId: bench.owner.id,
        });
      }
      const addressed = bench.received.filter((envelope) => envelope.addressed);
      expect(addressed, "talk between members must not count as addressed").toHaveLength(2);
    },
  },
  {
    name: "gives a stand-in no sender",
    when: (subject) => subject.platform.createGroup && peopleOf(subject).standIn,
    async check(bench) {
      const group = await bench.platform.createGroup();
      const envelope = await bench.hear("hello", { group }, peopleOf(bench.subject).standIn);
      expect(envelope.senderId, "a shared identity must have senderId null, or it could pair").toBeNull();
    },
  },
  {
    name: "keeps forwarded and quoted words out of the sender's text",
    when: ({ quotes }) => quotes,
    async check(bench) {
      const forward = await bench.hear("/new", { forwardedFrom: peopleOf(bench.subject).stranger });
      expect(forward.text, "a forwarded command would be obeyed").toBe("");
      expect(forward.quotes).toMatchObject([{ kind: "forward", text: expect.stringContaining("/new") }]);

      await bench.send(forward, "the earlier answer");
      const { id } = await bench.shown("a message must arrive", ({ text }) => text === "the earlier answer");
      const reply = await bench.hear("why?", { replyTo: id });
      expect(reply).toMatchObject({ text: "why?", quotes: [{ kind: "reply" }] });
      const [quote] = reply.quotes ?? [];
      const quoted =
        quote?.ref === undefined ? quote : await bench.adapter.quotes.fetch(quote.ref, bench.signal);
      expect(quoted?.text, "a reply must bring the message that it answers").toBe("the earlier answer");
    },
  },
  {
    name: "names content that cannot be read",
    when: ({ platform }) => platform.sendVoiceNote,
    async check(bench) {
      const envelope = await bench.next(() => bench.platform.sendVoiceNote(bench.owner));
      expect(
        envelope.unreadable ?? envelope.audio,
        "without `unreadable` or `audio` the owner is told nothing",
      ).toBeTruthy();
    },
  },
];
