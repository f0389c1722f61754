type Log = (fields: Record<string, unknown>, message: string) => void;

/** Where a library reports. A pino logger fits, and so does `console`. */
export interface Logger {
  readonly debug: Log;
  readonly info: Log;
  readonly warn: Log;
  readonly error: Log;
}

const discard: Log = () => {};

/** The default: libraries print nothing unless they are given a logger. */
export const silentLogger: Logger = { debug: discard, info: discard, warn: discard, error: discard };
