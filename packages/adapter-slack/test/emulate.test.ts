import { buffer } from "node:stream/consumers";
import { parseMarkdown, plainText } from "@coffer/channel-core";
import { WebClient } from "@slack/web-api";
import { createEmulator } from "emulate";
import { expect, onTestFinished, test } from "vitest";
import { slack } from "../src/index.ts";
import { Core, failure } from "./support.ts";

// `emulate` is an independent stand-in for the Web API. It pushes no events here, so messages come from its history.
test("against emulate: catches up, and posts, edits, quotes and passes files", async () => {
  const scopes = [
    "chat:write",
    "users:read",
    "files:read",
    "files:write",
    "channels:history",
    "channels:read",
  ];
  const emulator = await createEmulator({
    service: "slack",
    port: 0,
    seed: {
      slack: {
        strict_scopes: true,
        users: [{ name: "owner" }, { name: "coffer" }],
        channels: [{ name: "ops" }],
        tokens: [
          { token: "xoxp-owner", user: "owner", scopes },
          { token: "xoxb-coffer", user: "coffer", type: "bot", scopes },
          { token: "xoxb-narrow", user: "coffer", type: "bot", scopes: ["chat:write"] },
        ],
      },
    },
  });
  onTestFinished(() => emulator.close());
  const apiRoot = `${emulator.url}/api`;
  const as = (token) =>
    new WebClient(token, { slackApiUrl: apiRoot, retryConfig: { retries: 0 }, logLevel: "error" });
  const person = as("xoxp-owner");
  const [me, bot] = [await person.auth.test(), await as("xoxb-coffer").auth.test()];
  const channel = (await person.conversations.list()).channels.find(({ name }) => name === "ops").id;
  const mention = `<@${bot.user_id}>`;

  const { ts: threadId } = await person.chat.postMessage({ channel, text: `${mention} a &lt; b` });
  await person.chat.postMessage({ channel, text: "other talk" });
  await person.chat.postMessage({ channel, thread_ts: threadId, text: mention });
  await person.filesUploadV2({
    channel_id: channel,
    filename: "in.txt",
    content: "inbound",
    initial_comment: `${mention} read`,
  });

  const adapter = slack({ botToken: "xoxb-coffer", signingSecret: "unused", apiRoot });
  const signal = AbortSignal.timeout(20_000);
  expect(await adapter.setup.check(signal)).toMatchObject([{ level: "ok" }]);
  const core = new Core();
  core.pair(channel, 0);
  await core.listen(adapter);
  await expect.poll(() => core.received).toHaveLength(3);
  // Its timestamps tell messages of one second apart only past the millisecond.
  const [first, reply, withFile] = core.received.toSorted((a, b) => a.messageId.localeCompare(b.messageId));
  expect(first).toMatchObject({ text: "a < b", senderId: me.user_id, senderName: "owner", addressed: true });
  expect(reply.threadId).toBe(threadId);
  expect(await adapter.quotes.fetch(reply.quotes[0].ref, signal)).toMatchObject({ author: "owner" });
  expect(String(await buffer(adapter.files.download(withFile.attachments[0], signal)))).toBe("inbound");

  const to = { chatId: channel, chatKind: "group", threadId };
  const ts = await adapter.buttons.send(
    to,
    { text: parseMarkdown("Run **it**?") },
    [{ label: "Allow", value: "coffer:1" }],
    signal,
  );
  const thread = async () => (await person.conversations.replies({ channel, ts: threadId })).messages;
  expect((await thread()).at(-1)).toMatchObject({ ts, blocks: [{ type: "rich_text" }, { type: "actions" }] });
  await adapter.buttons.close(to, ts, plainText("Allowed"), signal);
  const file = { name: "résumé.txt", content: Buffer.from("outbound"), image: false };
  await adapter.files.send(to, file, signal);
  const [closed, shared] = (await thread()).slice(-2);
  expect(closed).toMatchObject({ text: "Allowed", blocks: [{ type: "rich_text" }] });
  expect(shared.files).toMatchObject([{ name: file.name, size: 8 }]);

  const narrow = slack({ botToken: "xoxb-narrow", signingSecret: "unused", apiRoot });
  expect((await failure(narrow.files.send(to, file, signal))).message).toContain("lacks files:write");
  const lost = adapter.send({ chatId: "C404", chatKind: "group" }, { text: plainText("hello") }, signal);
  expect(await failure(lost)).toMatchObject({ kind: "refused", gone: "chat" });
});
