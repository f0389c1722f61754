import { once } from "node:events";
import {
  type AdapterHost,
  type ChannelAdapter,
  checkKeys,
  errorMessage,
  type Finding,
  type Json,
  PlatformError,
  type Quote,
} from "@coffer/channel-core";
import { Client, NOTHING } from "./api/client.ts";
import { download } from "./api/download.ts";
import { callbackWebhook } from "./inbound/callback.ts";
import { quoteOf } from "./inbound/content.ts";
import { EventReader } from "./inbound/event-reader.ts";
import { HeldEvents } from "./inbound/held-events.ts";
import { message as messageShape } from "./inbound/shapes.ts";
import { listenOnSocket } from "./inbound/socket.ts";
import { readOptions, type SeaTalkOptions } from "./options.ts";
import {
  cardMessage,
  fileMessage,
  fitsCard,
  fitsMessage,
  MAX_BUTTONS,
  MAX_UPLOAD_BYTES,
  textMessage,
} from "./outbound/messages.ts";
import { RATE_LIMITS, Sender } from "./outbound/sender.ts";
import { rememberOwn } from "./own-messages.ts";

const MAX_DOWNLOAD_BYTES = 250_000_000;
/** SeaTalk shows the typing indicator for 4 s. */
const TYPING_EVERY_MS = 3500;

/**
 * A SeaTalk bot as a channel. It connects to nothing until it is used.
 * SeaTalk cannot edit text, so there is no `editing`, and no progress message.
 *
 * ```ts
 * const channels = { work: { adapter: seatalk({ appId, appSecret }) } };
 * ```
 */
export function seatalk(options: SeaTalkOptions): ChannelAdapter {
  checkKeys(options, "seatalk's options", [
    "appId",
    "appSecret",
    "signingSecret",
    "apiRoot",
    "socketUrl",
    "proxy",
    "environment",
  ]);
  const settings = readOptions(options);
  const { appId, signingSecret } = settings;
  const client = new Client(settings);
  let latestHost: AdapterHost | undefined;
  const sender = new Sender(client, (id) => latestHost && rememberOwn(latestHost, id));
  const held = new HeldEvents();
  const events = new EventReader(appId, held);

  return {
    attach: (host, signal) => held.attach(host, signal),
    async listen(host, signal) {
      latestHost = host;
      try {
        if (signingSecret) await awaitCallbacks(client, host, signal);
        else await listenOnSocket(client, events, host, signal);
      } catch (error) {
        if (!signal.aborted) throw error;
      }
    },
    send: (to, { text }, signal) => sender.send(to, textMessage(text), signal),
    fits: fitsMessage,
    rateLimits: RATE_LIMITS,
    dropsMissedEvents: true,
    buttons: {
      max: MAX_BUTTONS,
      fits: fitsCard,
      send: (to, { text }, buttons, signal) =>
        sender.send(to, { tag: "interactive_message", ...cardMessage(text, buttons) }, signal),
      close: (_to, id, text, signal) => sender.updateCard(id, cardMessage(text, []), signal),
    },
    typing: { everyMs: TYPING_EVERY_MS, show: (to, signal) => sender.showTyping(to, signal) },
    files: {
      maxDownloadBytes: MAX_DOWNLOAD_BYTES,
      maxUploadBytes: MAX_UPLOAD_BYTES,
      download: ({ ref }, signal) => download(client, ref, signal),
      send: async (to, file, signal) => void (await sender.send(to, fileMessage(file), signal)),
    },
    quotes: { fetch: (ref, signal) => fetchQuote(client, ref, signal) },
    setup: { check: (signal) => check(client, signal) },
    ...(signingSecret && { webhook: callbackWebhook(signingSecret, events) }),
  };
}

/** Callbacks need no connection. Fetching the token shows wrong credentials now, not at the first reply. */
async function awaitCallbacks(client: Client, host: AdapterHost, signal: AbortSignal): Promise<void> {
  await client.tokens.get(signal);
  host.connected();
  if (!signal.aborted) await once(signal, "abort");
}

async function fetchQuote(
  client: Client,
  ref: Json,
  signal: AbortSignal,
): Promise<Omit<Quote, "kind" | "ref">> {
  const path = `/messaging/v2/get_message_by_message_id?message_id=${encodeURIComponent(String(ref))}`;
  const message = messageShape.safeParse(await client.call({ path, holds: NOTHING }, signal)).data;
  if (message) return quoteOf(message);
  throw new PlatformError(
    { kind: "refused" },
    {
      en: "SeaTalk gave the quoted message in an unknown shape.",
      zh: "SeaTalk 返回的引用消息格式无法识别。",
    },
  );
}

/** It opens no socket, which would kick a running gateway off. */
async function check(client: Client, signal: AbortSignal): Promise<Finding[]> {
  try {
    await client.tokens.get(signal);
  } catch (error) {
    return [{ level: "error", message: errorMessage(error) }];
  }
  const way = client.settings.signingSecret ? "callback" : "WebSocket";
  const message = `SeaTalk accepts the app's credentials. Its Event Callback page must be set to ${way} delivery.`;
  return [{ level: "ok", message }];
}
