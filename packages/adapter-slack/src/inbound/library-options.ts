import { type Logger, LogLevel, type WebClientOptions } from "@slack/web-api";

const ignore = (): void => {};

/** The library would print to the console. What matters reaches the core as an error. */
export const noLogger: Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.ERROR,
};

/** By default the library tries ten times over half an hour. Retrying is the core's job. */
export const CALL_ONCE: WebClientOptions = { retryConfig: { retries: 0 }, rejectRateLimitedCalls: true };
