import type { IncomingMessage } from "node:http";
import { PlatformError } from "@coffer/channel-core";
import { readJson } from "../read-json.ts";
import { chunksOf } from "./http.ts";

const MAX_ANSWER_BYTES = 4 * 1024 * 1024;

/** What SeaTalk said to a call. Success is a `code` of 0, whatever the HTTP status. */
export interface Answer {
  readonly status: number;
  /** Undefined for an answer that is not SeaTalk's JSON, such as a proxy's error page. */
  readonly code: number | undefined;
  readonly fields: Readonly<Record<string, unknown>>;
  readonly text: string;
  readonly headers: IncomingMessage["headers"];
}

export async function readAnswer(response: IncomingMessage, url: URL): Promise<Answer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(response, url)) {
    size += chunk.length;
    if (size > MAX_ANSWER_BYTES) {
      throw new PlatformError({ kind: "refused" }, "SeaTalk's answer was over 4 MiB, so it was not read.");
    }
    chunks.push(chunk);
  }
  return toAnswer(response, Buffer.concat(chunks));
}

export function toAnswer({ statusCode = 0, headers }: IncomingMessage, body: Buffer): Answer {
  const text = body.toString();
  const fields: Record<string, unknown> = Object(readJson(text));
  // Two statuses mean the same as a code.
  const stated = typeof fields.code === "number" ? fields.code : undefined;
  const code = statusCode === 429 ? 101 : statusCode === 401 ? stated || 100 : stated;
  return { status: statusCode, code, fields, text, headers };
}
