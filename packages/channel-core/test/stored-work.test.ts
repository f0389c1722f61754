import { memoryStore, silentLogger } from "@coffer/channel-core";
import { expect, test } from "vitest";
import { OWNER } from "./support/chat.ts";
import { start } from "./support/harness.ts";

// An inbox can outlast an upgrade, so these shapes are spelled out here and must be understood for good.
test("work that the first release left in the inbox is done", async () => {
  const before = await start();
  await before.switchboard.stop();
  const { shared } = before;
  const [{ id: peerId }] = await shared.peers("home");
  const hash = "0".repeat(64);
  const claimant = (id) => ({ chatId: id, chatKind: "private", senderId: id, senderName: null });
  const envelope = { eventId: "0", chatId: OWNER, chatKind: "private", senderId: OWNER, text: "hello" };
  const leave = async (...items) => {
    for (const work of items) await shared.submit("home", { id: work.id, payload: work });
  };
  await leave(
    { id: "0", type: "message", peerId, envelope },
    { id: "1", type: "notify", peerId, text: "Deployed" },
    { id: "2", type: "issue-code", code: { hash, expiresAt: Date.now() + 3_600_000, add: true } },
    { id: "3", type: "redeem", hash, claimant: claimant("7") },
    { id: "4", type: "admit", claimant: claimant("8") },
    { id: "5", type: "move-chat", from: "8", to: "9" },
    { id: "6", type: "refuse", chatId: "1", senderId: "1", reason: "not_paired", unrecorded: 0 },
  );

  const { chat, switchboard, audit } = await start({ shared, paired: false });
  await Promise.all([/^echo: hello/, /^Deployed/, /^Paired/].map((pattern) => chat.next(pattern)));
  expect(await audit("ACCESS_DENIED")).toHaveLength(1);
  await leave(
    { id: "7", type: "unpair", peerIds: [peerId] },
    { id: "8", type: "set-enabled", enabled: false },
  );
  await expect.poll(() => switchboard.health()[0].state).toBe("disabled");
  expect((await shared.peers("home")).map(({ chatId }) => chatId).sort()).toEqual(["7", "9"]);
});

test("jobs from a later release are kept and logged, and hold up none behind them", async () => {
  const shared = memoryStore();
  const ids = Array.from({ length: 250 }, (_, index) => `later-${index}`);
  for (const id of ids) await shared.submit("home", { id, payload: { id, type: "from-a-later-release" } });
  const claimant = { chatId: OWNER, chatKind: "private", senderId: OWNER, senderName: null };
  await shared.submit("home", { id: "known", payload: { id: "known", type: "admit", claimant } });
  const warned = [];
  const logger = { ...silentLogger, warn: ({ job }) => warned.push(job) };
  const { chat } = await start({ shared, logger, paired: false });
  expect((await chat.turn("hello"))[0]).toBe("echo: hello");
  expect((await shared.inbox("home", 1000)).map(({ id }) => id)).toEqual(ids);
  expect(warned).toEqual(ids);
});
