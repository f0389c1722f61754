import { type Fields, violation } from "./wire.ts";

/** A file that came with a call. */
export interface Upload {
  readonly name: string;
  readonly content: Buffer;
}

/** Forms carry these as text; JSON bodies may carry them either way. */
const STRUCTURED = [
  "allowed_updates",
  "allow_sending_without_reply",
  "caption_entities",
  "commands",
  "disable_notification",
  "drop_pending_updates",
  "entities",
  "link_preview_options",
  "reply_markup",
  "reply_parameters",
  "rich_message",
];

/** Reads a call's parameters from its query string and its JSON, URL-encoded or multipart body. */
export function readParameters(query: string | undefined, contentType: string, body: Buffer): Fields {
  const fields = readBody(contentType, body);
  if (query) Object.assign(fields, Object.fromEntries(new URLSearchParams(query)));
  for (const name of STRUCTURED) {
    const value = fields[name];
    if (typeof value === "string") fields[name] = parseJson(value, name);
  }
  return fields;
}

/** The file under `name`, given in place or through `attach://`. */
export function uploadOf(fields: Fields, name: string): Upload {
  const value = fields[name];
  const upload = typeof value === "string" ? fields[value.replace("attach://", "")] : value;
  if (typeof upload !== "object" || !upload) throw violation(`there is no ${name} in the request`);
  return upload as Upload;
}

function readBody(contentType: string, body: Buffer): Fields {
  if (body.length === 0) return {};
  if (contentType.startsWith("application/json")) return (parseJson(body.toString(), "body") ?? {}) as Fields;
  const boundary = /boundary="?([^";]+)/.exec(contentType)?.[1];
  return boundary ? readMultipart(body, boundary) : Object.fromEntries(new URLSearchParams(body.toString()));
}

function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw violation(`can't parse ${name} JSON object`);
  }
}

// `Response.formData` refuses the unquoted file names that grammY writes and Telegram takes.
function readMultipart(body: Buffer, boundary: string): Fields {
  const fields: Fields = {};
  const delimiter = `\r\n--${boundary}`;
  let start = body.indexOf(`--${boundary}`) + boundary.length + 2;
  for (let end = body.indexOf(delimiter, start); end >= 0; end = body.indexOf(delimiter, start)) {
    const headEnd = body.indexOf("\r\n\r\n", start);
    const head = body.toString("utf8", start, headEnd);
    const content = body.subarray(headEnd + 4, end);
    const name = headerParameter(head, "filename");
    fields[headerParameter(head, "name") ?? ""] = name === undefined ? content.toString() : { name, content };
    start = end + delimiter.length;
  }
  return fields;
}

function headerParameter(head: string, name: string): string | undefined {
  const match = new RegExp(`;\\s*${name}=(?:"([^"]*)"|([^;\\r]*))`, "i").exec(head);
  return match?.[1] ?? match?.[2];
}
