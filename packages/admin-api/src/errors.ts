import { errorMessage, isCofferError, type Logger } from "@coffer/channel-core";

const STATUS_BY_CODE: Readonly<Record<string, number>> = {
  UNAUTHORIZED: 401,
  INVALID_TICKET: 401,
  ADMIN_TOKEN_REQUIRED: 403,
  FOREIGN_ORIGIN: 403,
  UNKNOWN_HOST: 403,
  NOT_FOUND: 404,
  UNKNOWN_CHANNEL: 404,
  NO_SUCH_CODE: 404,
  NO_SUCH_CONVERSATION: 404,
  NO_SUCH_FILE: 404,
  NO_SUCH_PEER: 404,
  NO_SUCH_TURN: 404,
  NO_SUCH_PERSON: 404,
  NO_SUCH_SCHEDULE: 404,
  NO_SUCH_SESSION: 404,
  NO_WEB_CHAT: 404,
  METHOD_NOT_ALLOWED: 405,
  CHANNEL_DISABLED: 409,
  NOT_PAIRED: 409,
  NOT_RUNNING: 409,
  PERSON_BUSY: 409,
  SEVERAL_OWNERS: 409,
  DATABASE_NOT_EMPTY: 409,
  TOO_MANY_SCHEDULES: 409,
  TURN_NOT_RUNNING: 409,
  TOO_LARGE: 413,
  TEXT_TOO_LONG: 413,
  QUEUE_FULL: 429,
  FORGET_FAILED: 500,
  FORGET_PENDING: 504,
  CHAT_UNAVAILABLE: 503,
  LEASE_LOST: 503,
  STORE_UNAVAILABLE: 503,
  STORE_CLOSED: 503,
  STORE_MISCONFIGURED: 503,
  SCHEMA_TOO_NEW: 503,
  DATA_DIRECTORY_LOCKED: 503,
};

/** Answers for whatever was thrown. A `CofferError` is meant for a person; any other may hold a secret. */
export function errorResponse(error: unknown, logger: Logger, redact: (text: string) => string): Response {
  if (!isCofferError(error)) {
    logger.error({ cause: errorMessage(error) }, "An admin request failed");
    const message = "Coffer could not complete the request. Its log has the cause.";
    return Response.json({ error: { code: "INTERNAL", message } }, { status: 500 });
  }
  const status = STATUS_BY_CODE[error.code] ?? 400;
  const headers = status === 401 ? { "www-authenticate": "Bearer" } : undefined;
  return Response.json({ error: { code: error.code, message: redact(error.message) } }, { status, headers });
}
