import { buffer } from "node:stream/consumers";
import { plainText } from "@coffer/channel-core";
import { expect } from "vitest";
import type { Rule } from "./bench.ts";

const HOUR_MS = 3600_000;
/** For a test server whose clock is not quite this machine's. */
const CLOCK_SKEW_MS = 60_000;

/** The optional members of envelopes and messages. An adapter may leave one out, but not get it wrong. */
export const detailRules: readonly Rule[] = [
  {
    name: "gives no wrong time or message id",
    async check(bench) {
      const [first, second] = [await bench.hear("one"), await bench.hear("two")];
      const age = Math.abs(Date.now() - (second.sentAt ?? Date.now()));
      expect(age, "sentAt must be when the message was sent").toBeLessThan(CLOCK_SKEW_MS);
      if (first.messageId === undefined) return;
      expect(second.messageId, "two messages must differ in messageId").not.toBe(first.messageId);
    },
  },
  {
    name: "dates a late message by when it was sent",
    when: ({ platform }) => platform.backdates,
    async check(bench) {
      const sentAt = new Date(Date.now() - HOUR_MS);
      const envelope = await bench.hear("an hour ago", { sentAt });
      const error = Math.abs(sentAt.getTime() - (envelope.sentAt ?? Date.now()));
      expect(error, "sentAt must be the platform's time for it, not that of its arrival").toBeLessThan(1000);
    },
  },
  {
    name: "names the message that a reply answers as send did",
    when: ({ quotes }) => quotes,
    async check(bench) {
      const ref = await bench.send(await bench.address(), "the question");
      const { id } = await bench.shown("a message must arrive", ({ text }) => text === "the question");
      const { messageId, replyTo } = await bench.hear("the answer", { replyTo: id });
      if (ref === undefined || (messageId ?? replyTo) === undefined) return;
      expect(replyTo, "replyTo must be the id that send returned").toBe(ref);
    },
  },
  {
    name: "offers a voice note's sound",
    when: ({ platform }) => platform.sayVoice,
    async check(bench) {
      const content = Buffer.from("OggS, and then the sound");
      const { audio, text } = await bench.next(() =>
        bench.platform.sayVoice(bench.owner, { content, seconds: 2 }),
      );
      if (!audio) expect.fail("a voice note must come as `audio`");
      expect(text, "a voice note has no text of its own").toBe("");
      const fetched = await buffer(bench.adapter.files.download(audio, bench.signal));
      expect(fetched, "files.download must fetch `audio`").toEqual(content);
    },
  },
  {
    name: "drops a message only if its key is a repeat",
    async check(bench) {
      const to = await bench.address();
      const keys = [
        "first-key",
        ...(bench.subject.dropsRepeats ? ["first-key"] : []),
        "second_key-of-25-letters0",
      ];
      for (const key of keys) await bench.adapter.send(to, { text: plainText("again"), key }, bench.signal);
      await bench.adapter.send(to, { text: plainText("the end") }, bench.signal);
      await bench.shown("a message must arrive", ({ text }) => text === "the end");
      const shown = (await bench.platform.messages(bench.owner.id)).map(({ text }) => text);
      expect(shown, "each key must give one message").toEqual(["again", "again", "the end"]);
    },
  },
];
