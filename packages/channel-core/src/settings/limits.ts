const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

/** Every bound that a user can run into. The docs state each one. */
export const LIMITS = {
  codeLifetimeMs: HOUR_MS,
  wrongGuesses: 5,
  wrongGuessWindowMs: 15 * MINUTE_MS,
  refusalsAuditedPerMinute: 10,
  webhookBytes: 1024 * 1024,
  queuedTurns: 10,
  longTurnMs: 5000,
  recapBytes: 48_000,
  transcriptionMs: 5 * MINUTE_MS,
  lateMs: 3000,
  lateQueuedTurns: 10_000,
  repeatedAnswerMs: 1500,
  spooledFileLifetimeMs: 30 * DAY_MS,
  promptCharacters: 200_000,
  partsPerPrompt: 100,
  modelNameCharacters: 200,
  agentAnswerMs: 10_000,
  attachmentBytes: 50 * 1024 * 1024,
  attachmentLifetimeMs: 7 * DAY_MS,
  inlineReplyCharacters: 50_000,
  inlineApprovalCharacters: 8_000,
  replyCharacters: 16_000_000,
  filesPerReply: 20,
  notificationCharacters: 200_000,
  sendRetryMs: DAY_MS,
  eventMemoryMs: 7 * DAY_MS,
  recentlyActiveMs: DAY_MS,
} as const;
