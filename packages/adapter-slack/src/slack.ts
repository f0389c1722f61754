import {
  type AdapterHost,
  type ChannelAdapter,
  checkKeys,
  type Gap,
  listenWithHistory,
} from "@coffer/channel-core";
import { Client } from "./api/client.ts";
import { download, MAX_FILE_BYTES, upload } from "./api/files.ts";
import { readHistory } from "./inbound/history.ts";
import { Intake } from "./inbound/intake.ts";
import { COMMAND_PREFIX, Reader } from "./inbound/reader.ts";
import { SignedEvents } from "./inbound/signed-events.ts";
import { readOptions, type SlackOptions } from "./options.ts";
import { fits, MAX_BUTTONS, post, RATE_LIMITS, update } from "./outbound/messages.ts";
import { check } from "./setup.ts";

/** How far before a gap new threads are looked for: after a start or a failure, and in a routine reading. */
const LOOK_BACK = { first: 800, routine: 100 };

/**
 * A Slack app as a channel. It loads Slack's libraries and connects only once it is used.
 * Slack gives bots no typing signal, no silent messages and no key against repeats.
 *
 * ```ts
 * const channels = { work: { adapter: slack({ botToken, appToken }) } };
 * ```
 */
export function slack(options: SlackOptions): ChannelAdapter {
  checkKeys(options, "slack's options", [
    "botToken",
    "appToken",
    "signingSecret",
    "apiRoot",
    "proxy",
    "environment",
  ]);
  const client = new Client(readOptions(options));
  const reader = new Reader(client);
  const intake = new Intake(reader);
  const { signingSecret } = client.settings;
  const requests = signingSecret ? new SignedEvents(signingSecret, intake) : undefined;

  async function takeEvents(host: AdapterHost, signal: AbortSignal): Promise<void> {
    if (requests) return requests.listen(host, signal);
    const { listenOnSocket } = await import("./inbound/socket.ts");
    return listenOnSocket(client, intake, host, signal);
  }

  /** Catches up and takes events, until Slack asks for a fresh socket or the history is due to be read again. */
  function listenOnce(host: AdapterHost, lookBack: number, signal: AbortSignal): Promise<void> {
    const source = { client, reader, state: host.state, lookBack };
    const postponing = (gap: Gap): Gap => ({
      ...gap,
      call: (request) => gap.call(() => request().finally(() => requests?.postpone())),
    });
    return listenWithHistory((gap) => readHistory(source, postponing(gap)), takeEvents)(host, signal);
  }

  return {
    async listen(host, signal) {
      requests?.takeDuty(signal);
      try {
        await client.identify(signal);
        for (let lookBack = LOOK_BACK.first; !signal.aborted; lookBack = LOOK_BACK.routine) {
          await listenOnce(reader.threads.watch(host), lookBack, signal);
        }
      } catch (error) {
        if (!signal.aborted) throw error;
      } finally {
        client.http.release();
      }
    },
    send: (to, { text }, signal) => post(client, to, text, [], signal),
    fits,
    rateLimits: RATE_LIMITS,
    commandPrefix: COMMAND_PREFIX,
    followsThreads: true,
    editing: { edit: (to, ts, text, signal) => update(client, to, ts, text, signal) },
    buttons: {
      max: MAX_BUTTONS,
      send: (to, { text }, buttons, signal) => post(client, to, text, buttons, signal),
      close: (to, ts, text, signal) => update(client, to, ts, text, signal),
    },
    files: {
      maxDownloadBytes: MAX_FILE_BYTES,
      maxUploadBytes: MAX_FILE_BYTES,
      download: ({ ref }, signal) => download(client, ref, signal),
      send: (to, file, signal) => upload(client, to, file, signal),
    },
    quotes: { fetch: (ref, signal) => reader.parent(ref, signal) },
    setup: { check: (signal) => check(client, signal) },
    ...(requests && {
      webhook: { handle: (request, host) => requests.handle(request, reader.threads.watch(host)) },
    }),
  };
}
