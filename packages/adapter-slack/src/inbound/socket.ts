import type { Duplex } from "node:stream";
import type { AdapterHost } from "@coffer/channel-core";
import { startDeadline } from "@coffer/http";
import { SocketModeClient } from "@slack/socket-mode";
import type { Dispatcher } from "undici";
import { CALL_TIMEOUT_MS, type Client } from "../api/client.ts";
import { platformError, retry } from "../api/failures.ts";
import type { Intake } from "./intake.ts";
import { CALL_ONCE, noLogger } from "./library-options.ts";

/** The library pings three times in this long, and drops a socket that answers none. Its own 5 s is hasty. */
const PONG_TIMEOUT_MS = 30_000;
const ADVICE: Readonly<Record<string, string>> = {
  link_disabled: "Turn Socket Mode on again in the app's settings.",
  too_many_websockets: "Stop the other programs that use this app: each would take some of its events.",
};

/** One connection. It resolves when `signal` aborts or Slack asks for a fresh one, and else throws why it ended. */
export async function listenOnSocket(
  client: Client,
  intake: Intake,
  host: AdapterHost,
  signal: AbortSignal,
): Promise<void> {
  const { appToken = "", apiRoot } = client.settings;
  const connections = new Set<Duplex>();
  const dispatcher = (await client.http.dispatcher()).compose(noteUpgrades(connections));
  signal.throwIfAborted();
  const opening = startDeadline(signal, CALL_TIMEOUT_MS);
  const socket = new SocketModeClient({
    appToken,
    // Reconnecting by itself, the library turns a revoked token into an unhandled rejection.
    autoReconnectEnabled: false,
    clientPingTimeout: PONG_TIMEOUT_MS,
    logger: noLogger,
    dispatcher,
    clientOptions: {
      ...CALL_ONCE,
      slackApiUrl: apiRoot,
      fetch: (url, init) => client.http.fetch(url, { ...init, signal: opening.signal }),
    },
  });
  let stop = (): void => {};
  try {
    await new Promise<void>((resolve, reject) => {
      stop = resolve;
      signal.addEventListener("abort", stop);
      opening.signal.addEventListener("abort", () => reject(retry("Slack's socket did not open in time.")));
      socket.on("disconnected", () => reject(retry("The connection to Slack's socket was lost.")));
      socket.on("ws_message", (frame: unknown) => {
        const reason = disconnectReason(frame);
        if (reason === "warning" || reason === "refresh_requested") resolve();
        else if (reason) reject(retry(`Slack closed the socket (${reason}). ${ADVICE[reason] ?? ""}`.trim()));
      });
      socket.on("slack_event", ({ body, ack }) => {
        // An acknowledgement that cannot be sent only means that the event comes again.
        intake.take(body, host, signal).then(() => ack().catch(() => {}), reject);
      });
      socket.start().then(
        () => {
          opening.end();
          host.connected();
        },
        (error) => reject(platformError("apps.connections.open", error)),
      );
    });
  } finally {
    signal.removeEventListener("abort", stop);
    opening.end();
    socket.removeAllListeners("slack_event");
    await socket.disconnect();
    for (const connection of connections) connection.destroy();
  }
}

/** The library does not say why Slack ended a socket. */
function disconnectReason(frame: unknown): string | undefined {
  if (typeof frame !== "string" || !/"type":\s*"disconnect"/.test(frame)) return undefined;
  return /"reason":\s*"(\w+)"/.exec(frame)?.[1];
}

/** Slack leaves the TCP connection open after a socket has closed, and the library ends only one that it made. */
function noteUpgrades(connections: Set<Duplex>): Dispatcher.DispatcherComposeInterceptor {
  return (dispatch) => (options, handler) => {
    const upgrade = handler.onRequestUpgrade?.bind(handler);
    handler.onRequestUpgrade = (controller, status, headers, connection) => {
      connections.add(connection);
      upgrade?.(controller, status, headers, connection);
    };
    return dispatch(options, handler);
  };
}
