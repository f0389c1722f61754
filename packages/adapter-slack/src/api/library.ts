import { type Logger, LogLevel, type WebClientOptions } from "@slack/web-api";

// This file is imported on first use, so that reading a config does not load Slack's libraries.

export { WebClient } from "@slack/web-api";

const ignore = (): void => {};

/** The libraries would print to the console. What matters reaches the core as an error. */
export const noLogger: Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.ERROR,
};

/** By default the client tries ten times over half an hour, and so posts a message again after a 500. */
export const CALL_ONCE: WebClientOptions = { retryConfig: { retries: 0 }, rejectRateLimitedCalls: true };
