import type { RateLimit } from "@coffer/channel-core";

/** Telegram's guide figures. It publishes no exact limits, so a 429 has the last word. */
export const RATE_LIMITS: readonly RateLimit[] = [
  // "About one a second", where short bursts pass.
  { per: "chat", operations: ["send"], calls: 10, windowMs: 10_000 },
  { per: "chat", operations: ["edit"], calls: 10, windowMs: 10_000 },
  { per: "chat", chatKind: "group", operations: ["send"], calls: 20, windowMs: 60_000 },
  { per: "chat", chatKind: "group", operations: ["edit"], calls: 20, windowMs: 60_000 },
  { per: "chat", operations: ["typing"], calls: 20, windowMs: 5000 },
  { per: "chat", operations: ["typing"], calls: 40, windowMs: 30_000 },
  { per: "channel", operations: ["send", "edit"], calls: 30, windowMs: 1000 },
];
