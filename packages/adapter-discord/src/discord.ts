import { type ChannelAdapter, checkKeys, listenWithHistory } from "@coffer/channel-core";
import { Client } from "./api/client.ts";
import { Directory } from "./api/directory.ts";
import { download } from "./inbound/download.ts";
import { readHistory } from "./inbound/history.ts";
import { listenOnSocket } from "./inbound/session.ts";
import { type DiscordOptions, readOptions } from "./options.ts";
import { publishCommands } from "./outbound/commands.ts";
import { fits, MAX_BUTTONS } from "./outbound/render.ts";
import { Sender } from "./outbound/sender.ts";
import { check } from "./setup.ts";

const MIB = 1024 * 1024;
/** Discord shows the typing indicator for 10 s. */
const TYPING_EVERY_MS = 8000;

/**
 * A Discord bot as a channel. It loads no library and connects to nothing until it is used.
 *
 * ```ts
 * const channels = { home: { adapter: discord({ token }) } };
 * ```
 */
export function discord(options: DiscordOptions): ChannelAdapter {
  checkKeys(options, "discord's options", ["token", "apiRoot", "proxy", "environment"]);
  const client = new Client(readOptions(options));
  const directory = new Directory(client);
  const sender = new Sender(client, directory);
  const listen = listenWithHistory(
    (gap) => readHistory(client, directory, gap),
    (host, signal) => listenOnSocket(client, directory, host, signal),
  );

  return {
    listen: (host, signal) => listen(host, signal).finally(() => client.http.release()),
    send: (to, message, signal) => sender.send(to, message, [], signal),
    fits,
    // Each channel's own limit comes in the headers of Discord's answers, and the client keeps to it.
    rateLimits: [{ per: "channel", calls: 45, windowMs: 1000 }],
    followsThreads: true,
    editing: { edit: (to, id, text, signal) => sender.edit(to, id, text, signal) },
    buttons: {
      max: MAX_BUTTONS,
      send: (to, message, buttons, signal) => sender.send(to, message, buttons, signal),
      close: (to, id, text, signal) => sender.edit(to, id, text, signal),
    },
    typing: { everyMs: TYPING_EVERY_MS, show: (to, signal) => sender.showTyping(to, signal) },
    files: {
      maxDownloadBytes: 500 * MIB,
      maxUploadBytes: 20 * MIB,
      download: ({ ref }, signal) => download(client, ref, signal),
      send: (to, file, signal) => sender.sendFile(to, file, signal),
    },
    menu: { publish: (commands, signal) => publishCommands(client, commands, signal) },
    setup: { check: (signal) => check(client, signal) },
  };
}
