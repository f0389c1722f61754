// A program for a sandbox whose workspace is a small disk. It takes a turn for each message, and prints what happened.
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createSwitchboard, memoryStore } from "@coffer/channel-core";

const [workspace, messages] = process.argv.slice(2);
const owner = { chatId: "1", senderId: "1", chatKind: "private" };
const connected = Promise.withResolvers();
let ended = Promise.withResolvers();
const said = [];

const adapter = {
  async listen(host, signal) {
    host.connected();
    connected.resolve(host);
    await once(signal, "abort");
  },
  async send(_to, { text: { text } }) {
    if (/^[✅❌]/.test(text)) ended.resolve();
    else said.push(text);
  },
  fits: () => true,
  files: {
    maxDownloadBytes: 10_000_000,
    maxUploadBytes: 10_000_000,
    async *download({ ref: kib }) {
      yield Buffer.alloc(kib * 1024);
    },
    send: async (_to, { content }) => void said.push(`<file of ${content.length / 1024} KiB>`),
  },
};

function agent(prompt, { attachments }) {
  const [, kib] = /^write (\d+)$/.exec(prompt) ?? [];
  if (!kib) return `${attachments.length} attached`;
  writeFileSync(join(workspace, "made.bin"), Buffer.alloc(kib * 1024));
  return "[[send: made.bin]]";
}

const switchboard = createSwitchboard({
  store: memoryStore(),
  agents: { agent },
  channels: { home: { adapter } },
  workspace,
});
await switchboard.start();
await switchboard.admit("home", owner);
const host = await connected.promise;
const results = [];
for (const [index, message] of JSON.parse(messages).entries()) {
  ended = Promise.withResolvers();
  await host.receive({ ...owner, eventId: `${index}`, ...message });
  await ended.promise;
  const left = readdirSync(workspace, { recursive: true }).filter((path) => path.includes("/"));
  results.push({ said: said.splice(0), left });
}
await switchboard.stop();
console.log(JSON.stringify(results));
