import type { Chat } from "./chats.ts";
import { tooManyRequests } from "./wire.ts";

/** The kinds of call that have a budget. Drafts count as actions. */
export type Budget = "send" | "edit" | "action";

// Telegram publishes only guide figures. Its "short burst" is taken to be twenty messages.
const LIMITS = [
  { budget: "send", per: "chat", calls: 20, windowMs: 20_000 },
  { budget: "send", per: "group", calls: 20, windowMs: 60_000 },
  { budget: "edit", per: "group", calls: 20, windowMs: 60_000 },
  { budget: "send", per: "bot", calls: 30, windowMs: 1000 },
  { budget: "action", per: "chat", calls: 20, windowMs: 5000 },
  { budget: "action", per: "chat", calls: 40, windowMs: 30_000 },
] as const;

/** Returns a function that counts a call against its budgets, or throws the 429. */
export function createFloodControl(): (budget: Budget, chat: Chat) => void {
  const recent = new Map<string, number[]>();
  return (budget, chat) => {
    const now = Date.now();
    const windows = LIMITS.flatMap((limit, index) => {
      if (limit.budget !== budget || (limit.per === "group" && chat.type === "private")) return [];
      const key = `${index}:${limit.per === "bot" ? "" : chat.id}`;
      const times = (recent.get(key) ?? []).filter((time) => time > now - limit.windowMs);
      recent.set(key, times);
      if (times.length < limit.calls) return [times];
      const seconds = Math.ceil(((times[0] ?? now) + limit.windowMs - now) / 1000);
      throw Object.assign(tooManyRequests(seconds), { violation: true });
    });
    for (const times of windows) times.push(now);
  };
}
