import { expect } from "vitest";
import { OWNER, SUMMARY } from "./chat.ts";
import { start } from "./harness.ts";

export const GROUP = { chatId: "-100", chatKind: "group", addressed: true };

/** Someone's side of a test chat, in their private chat unless `place` says otherwise. */
export function person(chat, senderId, place = {}) {
  const fields = { chatId: senderId, senderId, senderName: `Name of ${senderId}`, ...place };
  const heard = (from = 0) => chat.sent.slice(from).filter(({ chatId }) => chatId === fields.chatId);
  const next = async (pattern, from = 0) => {
    await expect
      .poll(() => heard(from).map(({ text }) => text))
      .toContainEqual(expect.stringMatching(pattern));
    return heard(from).find(({ text }) => pattern.test(text));
  };
  const say = (text, more = {}) => chat.say(text, { ...fields, ...more });
  /** Sends a message, and gives the first one after it that matches. */
  const ask = async (text, pattern = /./, more = {}) => {
    const from = chat.sent.length;
    await say(text, more);
    return next(pattern, from);
  };
  return {
    say,
    ask,
    next,
    turn: (text, more = {}) => ask(text, SUMMARY, more),
    tap: (message, label) => chat.tap(message, label, fields),
    texts: () => heard().map(({ text }) => text),
    in: (other) => person(chat, senderId, other),
  };
}

/** A channel with an owner, and the listed members `ann` and `bob`. */
export async function startTeam({ members = {}, channel = {}, ...options } = {}) {
  const started = await start({
    ...options,
    channel: { ...channel, members: { senders: ["ann", "bob"], ...members } },
  });
  const [owner, ann, bob] = [OWNER, "ann", "bob"].map((id) => person(started.chat, id));
  const roles = async () =>
    Object.fromEntries(
      (await started.switchboard.people("home")).map(({ senderId, role }) => [senderId, role]),
    );
  return { ...started, owner, ann, bob, roles };
}
