import { buffer } from "node:stream/consumers";
import { plainText } from "@coffer/channel-core";
import { expect } from "vitest";
import type { BotMessage } from "../../chat-platform.ts";
import type { Rule } from "./bench.ts";
import { peopleOf } from "./subject.ts";

const CHOICES = [
  { label: "Allow", value: "coffer:allow" },
  { label: "Deny", value: "coffer:".padEnd(64, "d") },
];
const EVERY_BYTE = Uint8Array.from({ length: 1024 }, (_, index) => index % 256);

/** One or two rules for each optional member of an adapter. */
export const capabilityRules: readonly Rule[] = [
  {
    name: "editing: changes a message in place, and takes an edit that changes nothing",
    when: ({ adapter }) => adapter.editing,
    async check(bench) {
      const to = await bench.address();
      const ref = await bench.send(to, "before");
      if (ref === undefined) expect.fail("send must return the reference that edit takes");
      const edit = (): Promise<void> => bench.adapter.editing.edit(to, ref, plainText("after"), bench.signal);
      await edit();
      await edit();
      await bench.shown("the edit must show", ({ text }) => text === "after");
      expect(await bench.platform.messages(bench.owner.id), "an edit is no new message").toHaveLength(1);
    },
  },
  {
    name: "buttons: shows as many as it says it can",
    when: ({ adapter }) => adapter.buttons,
    async check(bench) {
      const { max } = bench.adapter.buttons;
      expect(max >= 1, "buttons.max must say how many one message can carry").toBe(true);
      const buttons = Array.from({ length: Math.min(max, 200) }, (_, index) => ({
        label: `Choice ${index}`,
        value: `coffer:${index}`,
      }));
      const message = { text: plainText("Choose") };
      await bench.adapter.buttons.send(await bench.address(), message, buttons, bench.signal);
      const shown = await bench.shown("the message must arrive", ({ text }) => text.includes("Choose"));
      expect(shown.buttons, "every button must show, in order").toEqual(buttons);
    },
  },
  {
    name: "buttons: reports a tap with its value and with who tapped",
    when: ({ adapter, platform }) => adapter.buttons && platform.tap,
    async check(bench) {
      const group = await bench.subject.platform.createGroup?.();
      const tapper = group ? peopleOf(bench.subject).stranger : bench.owner;
      const to = await bench.address({ group });
      await bench.adapter.buttons.send(to, { text: plainText("Run it?") }, CHOICES, bench.signal);
      const shown = await bench.shown("the buttons must show", (message) => message.buttons?.length, group);
      const tap = await bench.next(() => bench.platform.tap(tapper, shown as BotMessage, "Deny"));
      expect(tap, "a tap must have the button's value in `tap`, and an empty `text`").toMatchObject({
        chatId: to.chatId,
        tap: CHOICES[1]?.value,
        text: "",
      });
      expect(tap.senderId, "a tap's sender is whoever tapped").toBe(tapper.id);
      const second = await bench.next(
        () => bench.platform.tap(tapper, shown as BotMessage, "Allow"),
        (envelope) => envelope.tap !== tap.tap,
      );
      expect(second.eventId, "each tap needs an eventId of its own, not its message's").not.toBe(tap.eventId);
    },
  },
  {
    name: "buttons: closing takes them away and leaves the text",
    when: ({ adapter }) => adapter.buttons?.close,
    async check(bench) {
      const { buttons } = bench.adapter;
      const to = await bench.address();
      const ref = await buttons.send(to, { text: plainText("Run it?") }, CHOICES, bench.signal);
      if (ref === undefined) expect.fail("buttons.send must return the reference that close takes");
      await buttons.close?.(to, ref, plainText("Allowed"), bench.signal);
      const shown = await bench.shown("the new text must show", ({ text }) => text.includes("Allowed"));
      expect(shown.buttons ?? [], "no button may be left").toEqual([]);
    },
  },
  {
    name: "typing: shows in the chat",
    when: ({ adapter, platform }) => adapter.typing && platform.typingCount,
    async check(bench) {
      await bench.adapter.typing.show(await bench.address(), bench.signal);
      await bench.until("the signal must reach the chat", () => bench.platform.typingCount(bench.owner.id));
    },
  },
  {
    name: "files: fetches nothing until asked, then every byte from the stored reference",
    when: ({ adapter }) => adapter.files,
    async check(bench) {
      const files = [{ name: "report.bin", content: EVERY_BYTE }];
      const { attachments } = await bench.next(
        () => bench.platform.say(bench.owner, "", { files }),
        (envelope) => envelope.attachments?.length,
      );
      const fetched = await bench.subject.platform.downloadCount?.();
      expect(fetched ?? 0, "a file must not be fetched before its sender has passed the gate").toBe(0);
      const stored = JSON.parse(JSON.stringify(attachments?.[0]));
      const content = await buffer(bench.adapter.files.download(stored, bench.signal));
      expect(new Uint8Array(content), "the download must be the file").toEqual(EVERY_BYTE);
    },
  },
  {
    name: "files: sends one with its name and every byte",
    when: ({ adapter }) => adapter.files,
    async check(bench) {
      const file = { name: "résumé 1.bin", content: EVERY_BYTE, image: false };
      await bench.adapter.files.send(await bench.address(), file, bench.signal);
      const shown = await bench.shown("the file must arrive", (message) => message.file);
      expect(shown.file?.name).toBe(file.name);
      expect(new Uint8Array(shown.file?.content ?? [])).toEqual(EVERY_BYTE);
    },
  },
  {
    name: "menu: takes any names and any number of commands",
    when: ({ adapter }) => adapter.menu,
    async check(bench) {
      const commands = Array.from({ length: 120 }, (_, index) => ({
        name: `Fix-CI+lint${index}`,
        description: "Mends the build. ".repeat(20),
      }));
      await expect(bench.adapter.menu.publish(commands, bench.signal)).resolves.toBeUndefined();
    },
  },
  {
    name: "webhook: refuses a request that the platform did not make",
    when: ({ adapter }) => adapter.webhook,
    async check(bench) {
      const request = new Request("http://127.0.0.1/hooks/test", { method: "POST", body: "{}" });
      const { status } = await bench.adapter.webhook.handle(request, bench.host);
      expect([401, 403], "a request with no proof must be refused as such").toContain(status);
    },
  },
  {
    name: "setup: finds no error in a sound bot, and puts the code in its link",
    when: ({ adapter }) => adapter.setup,
    async check(bench) {
      const { setup } = bench.adapter;
      const levels = (await setup.check(bench.signal)).map((finding) => finding.level);
      expect(levels).toContain("ok");
      expect(levels).not.toContain("error");
      if (setup.pairingLink) expect(await setup.pairingLink("ABCD2345", bench.signal)).toContain("ABCD2345");
    },
  },
  {
    name: "rateLimits: let a reply and its summary go at once",
    when: ({ adapter }) => adapter.rateLimits?.length,
    async check({ adapter }) {
      const onSends = adapter.rateLimits.filter((limit) => limit.operations?.includes("send") ?? true);
      const tooTight = onSends.filter((limit) => limit.calls < 2);
      expect(tooTight, "every turn would wait between its reply and its summary").toEqual([]);
    },
  },
];
