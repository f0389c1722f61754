import { inspect } from "node:util";
import { type Failure, failureOf, parseMarkdown, plainText, splitText } from "@coffer/channel-core";
import { expect } from "vitest";
import type { Fault } from "../../chat-platform.ts";
import type { Bench, Rule } from "./bench.ts";
import { peopleOf } from "./subject.ts";

const MARKER = /word\d+/g;

async function expectWhole(bench: Bench, markdown: string): Promise<void> {
  const to = await bench.address();
  const markers = markdown.match(MARKER) ?? [];
  for (const text of splitText(parseMarkdown(markdown), (part) => bench.adapter.fits(part))) {
    await bench.adapter.send(to, { text }, bench.signal);
  }
  await bench.shown("whatever fits must arrive", ({ text }) => text.includes(markers.at(-1) ?? ""));
  const messages = await bench.platform.messages(bench.owner.id);
  const seen = messages.flatMap(({ text }) => text.match(MARKER) ?? []);
  expect(seen, "no word may be lost, repeated or moved").toEqual(markers);
}

async function expectFailure(bench: Bench, call: Promise<unknown>, kind: Failure["kind"]): Promise<void> {
  const error = await call.then(
    () => expect.fail("send must throw when the platform fails it: the core does the retrying"),
    (thrown: unknown) => thrown,
  );
  expect(failureOf(error).kind, "the kind of failure tells the core what to do next").toBe(kind);
  const printed = inspect(error, { depth: null, showHidden: true });
  for (const [key, value] of Object.entries(bench.subject.platform.channelConfig ?? {})) {
    if (/token|secret|password/.test(key)) expect(printed, `an error shows the ${key}`).not.toContain(value);
  }
}

function faultRule(name: string, fault: Fault, kind: Failure["kind"]): Rule {
  return {
    name,
    when: ({ platform }) => platform.inject,
    async check(bench) {
      const to = await bench.address();
      await bench.platform.inject(fault);
      await expectFailure(bench, bench.send(to, "hello"), kind);
    },
  };
}

/** What an adapter owes the core for each message that it is given. */
export const sendingRules: readonly Rule[] = [
  {
    name: "answers in the chat that wrote, and reads no markup in plain text",
    async check(bench) {
      const text = "<b>a</b> & *b* _c_ `d` [e](f) 日本語 👩‍💻";
      expect(
        bench.adapter.fits(plainText(text)),
        "fits({ text, spans }) must return true for a short line",
      ).toBe(true);
      const ref = await bench.send(await bench.address(), text);
      expect(ref ?? "", "send must resolve with the message's id as a string, or with nothing").toBeTypeOf(
        "string",
      );
      const message = await bench.shown("a message sent to an envelope's address must arrive", () => true);
      expect(message.text, "text without spans must be shown as it is").toBe(text);
    },
  },
  {
    name: "sends to the address that it is given, whoever wrote last",
    async check(bench) {
      const to = await bench.address();
      await bench.hear("and me", undefined, peopleOf(bench.subject).stranger);
      await bench.send(to, "for the owner");
      await bench.shown("send must go by to.chatId, or a stranger could get the owner's reply", () => true);
    },
  },
  {
    name: "loses no word of styled text",
    check: (bench) =>
      expectWhole(
        bench,
        "# word1\n\n**word2 _word3_** ~~word4~~ `word5` [word6](https://example.com) [word7](http://localhost:3000)" +
          "\n\n> word8\n\n- word9\n  - word10\n\n```py\nword11\n```\n\n| word12 |\n|-|\n| word13 |",
      ),
  },
  {
    name: "sends whatever it says fits",
    check(bench) {
      const words = (from: number, count: number, style: (word: string) => string): string =>
        Array.from({ length: count }, (_, index) => style(`word${from + index}`)).join(" ");
      const prose = words(0, 700, (word) => `${word} 日本😀`);
      return expectWhole(bench, `${prose}\n\n${words(700, 150, (word) => `**${word}**`)}`);
    },
  },
  {
    name: "answers in the group and the thread that wrote",
    when: ({ platform }) => platform.createGroup && platform.createThread,
    async check(bench) {
      const group = await bench.platform.createGroup();
      const thread = await bench.platform.createThread(group);
      const to = await bench.address({ group, thread });
      expect(to.threadId, "a message in a thread must have a threadId").toBeDefined();
      await bench.send(to, "in the thread");
      const message = await bench.shown("it must reach the group", (m) => m.text === "in the thread", group);
      expect(message.threadId, "it must reach the thread").toBe(thread);
    },
  },
  faultRule("reports a rate limit as a wait", { kind: "rate-limit", seconds: 3 }, "wait"),
  faultRule("reports a server error as worth a retry", { kind: "server-error" }, "retry"),
  faultRule("reports a lost response without sending again", { kind: "lost-response" }, "retry"),
  faultRule("reports a refusal as final", { kind: "refusal" }, "refused"),
  {
    name: "reports dead credentials as unauthorized",
    when: ({ platform }) => platform.revokeCredentials,
    async check(bench) {
      const to = await bench.address();
      await bench.platform.revokeCredentials();
      await expectFailure(bench, bench.send(to, "hello"), "unauthorized");
    },
  },
  {
    name: "gives up a send when its signal aborts",
    when: ({ platform }) => platform.inject,
    async check(bench) {
      const to = await bench.address();
      await bench.platform.inject({ kind: "silence" });
      let rejected = false;
      bench.send(to, "hello", AbortSignal.timeout(50)).catch(() => {
        rejected = true;
      });
      await bench.until("send must reject once its signal aborts", () => rejected);
    },
  },
];
