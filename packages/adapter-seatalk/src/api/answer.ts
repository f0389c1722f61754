import { type HttpAnswer, type HttpHeaders, parseJson } from "@coffer/http";

/** What SeaTalk said to a call. Success is a `code` of 0, whatever the HTTP status. */
export interface Answer {
  readonly status: number;
  /** Undefined for an answer that is not SeaTalk's JSON, such as a proxy's error page. */
  readonly code: number | undefined;
  readonly fields: Readonly<Record<string, unknown>>;
  readonly text: string;
  readonly headers: HttpHeaders;
}

export function toAnswer({ status, headers, body }: HttpAnswer): Answer {
  const text = body.toString();
  const fields: Record<string, unknown> = Object(parseJson(text));
  // Two statuses mean the same as a code.
  const stated = typeof fields.code === "number" ? fields.code : undefined;
  const code = status === 429 ? 101 : status === 401 ? stated || 100 : stated;
  return { status, code, fields, text, headers };
}
