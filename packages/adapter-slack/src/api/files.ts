import type { Address, Json, OutgoingFile } from "@coffer/channel-core";
import { z } from "zod";
import { file as fileShape } from "../inbound/shapes.ts";
import type { Client } from "./client.ts";
import { platformError, Refusal, retry } from "./failures.ts";

/** Slack's own limit, in both directions. The core's is lower. */
export const MAX_FILE_BYTES = 1_000_000_000;
const UPLOAD_TIMEOUT_MS = 600_000;
const SLACK_HOST = /(^|\.)slack(-gov)?\.com$/;

const uploadPlace = z.object({ upload_url: z.string(), file_id: z.string() });

/** Only the last of the three steps shows anything, so a retry after an earlier one repeats nothing. */
export async function upload(
  client: Client,
  to: Address,
  file: OutgoingFile,
  signal: AbortSignal,
): Promise<void> {
  const { name, content } = file;
  if (content.length === 0)
    throw new Refusal("empty_file", { en: "Slack takes no empty file.", zh: "Slack 不接受空文件。" });
  const announced = { filename: name, length: content.length };
  const place = await client.read("files.getUploadURLExternal", announced, uploadPlace, signal);
  const headers = { "content-type": "application/octet-stream", ...authorization(client, place.upload_url) };
  const { status } = await client.http
    .request({ url: place.upload_url, headers, body: content, timeoutMs: UPLOAD_TIMEOUT_MS, signal })
    .catch((error) => Promise.reject(platformError("an upload", error)));
  if (status !== 200)
    throw retry({
      en: `Slack answered an upload with status ${status}.`,
      zh: `上传时 Slack 返回了状态码 ${status}。`,
    });
  const files = [{ id: place.file_id, title: name }];
  await client.call(
    "files.completeUploadExternal",
    { files, channel_id: to.chatId, thread_ts: to.threadId },
    signal,
  );
}

/** `ref` is a file as an event described it. One from a Slack Connect channel has only its id. */
export async function* download(client: Client, ref: Json, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  const stored = fileShape.parse(ref);
  const {
    url_private: url = "",
    mimetype,
    size,
  } = stored.url_private
    ? stored
    : (await client.read("files.info", { file: stored.id }, z.object({ file: fileShape }), signal)).file;
  const headers = authorization(client, url);
  if (!headers)
    throw new Refusal("external_file", {
      en: "The file is not stored at Slack. Upload it, or paste its link.",
      zh: "这个文件不在 Slack 上。请直接上传，或粘贴它的链接。",
    });

  const answer = await client.http.open({ url, headers, signal });
  try {
    const { status } = answer;
    if (status === 429 || status >= 500)
      throw retry({
        en: `Slack answered a download with status ${status}.`,
        zh: `下载时 Slack 返回了状态码 ${status}。`,
      });
    if (status >= 400)
      throw new Refusal("file_not_found", {
        en: `Slack does not give the file (status ${status}).`,
        zh: `Slack 不提供这个文件（状态码 ${status}）。`,
      });
    // To a token that may not read it, Slack gives its sign-in page, with status 200 or by a redirect.
    const isPage = String(answer.headers["content-type"]).startsWith("text/html");
    if (status !== 200 || (isPage && mimetype !== "text/html")) throw signInPage();
    let received = 0;
    for await (const chunk of answer.body) {
      received += chunk.length;
      yield chunk;
    }
    if (isPage && received !== size) throw signInPage();
  } finally {
    answer.cancel();
  }
}

function signInPage(): Refusal {
  return new Refusal("not_authed", {
    en: "Slack gave its sign-in page for the file. Check that the app has files:read.",
    zh: "Slack 返回的是登录页面而不是文件。请确认应用有 files:read 权限。",
  });
}

/** The token goes only to Slack. A file that is linked from another service has that service's address. */
function authorization({ settings }: Client, address: string): { authorization: string } | undefined {
  if (!URL.canParse(address)) return undefined;
  const { protocol, hostname, origin } = new URL(address);
  const isSlack =
    origin === new URL(settings.apiRoot).origin || (protocol === "https:" && SLACK_HOST.test(hostname));
  return isSlack ? { authorization: `Bearer ${settings.botToken}` } : undefined;
}
