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
