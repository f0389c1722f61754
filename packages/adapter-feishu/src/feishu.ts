import { type ChannelAdapter, checkKeys, listenWithHistory } from "@coffer/channel-core";
import { Client } from "./api/client.ts";
import { download, MAX_DOWNLOAD_BYTES, MAX_UPLOAD_BYTES } from "./api/files.ts";
import { readHistory } from "./inbound/history.ts";
import { Memory } from "./inbound/memory.ts";
import { fetchQuote } from "./inbound/quotes.ts";
import { Reader } from "./inbound/reader.ts";
import { type FeishuOptions, readOptions } from "./options.ts";
import { fits, MAX_BUTTONS } from "./outbound/card.ts";
import { editCard, sendCard, sendFile } from "./outbound/messages.ts";
import { check } from "./setup.ts";

/**
 * A Feishu or Lark app as a channel. It loads no library and connects to nothing until it is used.
 *
 * ```ts
 * const channels = { work: { adapter: feishu({ appId, appSecret }) } };
 * ```
 */
export function feishu(options: FeishuOptions): ChannelAdapter {
  checkKeys(options, "feishu's options", ["appId", "appSecret", "domain", "apiRoot", "proxy", "environment"]);
  const client = new Client(readOptions(options));
  return {
    async listen(host, signal) {
      const { listenOnSocket } = await import("./inbound/socket.ts");
      const memory = new Memory(host.state);
      const source = { client, memory, reader: new Reader(client, memory) };
      const listen = listenWithHistory(
        (gap) => readHistory(source, gap),
        (...connection) => listenOnSocket(source, ...connection),
      );
      await listen(memory.watch(host), signal).finally(() => client.http.release());
    },
    send: (to, message, signal) => sendCard(client, to, message, [], signal),
    fits,
    rateLimits: [
      { per: "chat", operations: ["send"], calls: 5, windowMs: 1000 },
      { per: "chat", operations: ["edit"], calls: 5, windowMs: 1000 },
      { per: "channel", calls: 50, windowMs: 1000 },
      { per: "channel", operations: ["send"], calls: 1000, windowMs: 60_000 },
      { per: "channel", operations: ["edit"], calls: 1000, windowMs: 60_000 },
    ],
    followsThreads: true,
    editing: { edit: (to, id, text, signal) => editCard(client, to, id, text, signal) },
    buttons: {
      max: MAX_BUTTONS,
      send: (to, message, buttons, signal) => sendCard(client, to, message, buttons, signal),
      close: (to, id, text, signal) => editCard(client, to, id, text, signal),
    },
    files: {
      maxDownloadBytes: MAX_DOWNLOAD_BYTES,
      maxUploadBytes: MAX_UPLOAD_BYTES,
      download: ({ ref }, signal) => download(client, ref, signal),
      send: (to, file, signal) => sendFile(client, to, file, signal),
    },
    quotes: { fetch: (ref, signal) => fetchQuote(client, String(ref), signal) },
    setup: { check: (signal) => check(client, signal) },
  };
}
