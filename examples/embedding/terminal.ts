import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { type ChannelAdapter, createSwitchboard, memoryStore } from "@coffer/channel-core";

const you = { chatId: "terminal", chatKind: "private", senderId: "you" } as const;

const terminal: ChannelAdapter = {
  async listen(host, signal) {
    host.connected();
    for await (const text of createInterface({ input: process.stdin, signal })) {
      await host.receive({ ...you, eventId: randomUUID(), text });
    }
    if (!signal.aborted) await once(signal, "abort");
  },
  async send(_to, message) {
    console.log(message.text.text);
  },
  fits: () => true,
};

const switchboard = createSwitchboard({
  store: memoryStore(),
  agents: { shout: (prompt) => prompt.toUpperCase() },
  channels: { terminal: { adapter: terminal } },
});
await switchboard.admit("terminal", you);
await switchboard.start();
