import type { Agent, ClientRequest } from "node:http";
import type { Duplex } from "node:stream";
import { type AdapterHost, errorMessage } from "@coffer/channel-core";
import { EventDispatcher, type HttpInstance, WSClient } from "@larksuiteoapi/node-sdk";
import { retry } from "../api/failures.ts";
import { Events } from "./events.ts";
import type { Source } from "./history.ts";

// This file is imported on first use, so that reading a config does not load Feishu's library.

const HANDSHAKE_MS = 30_000;
/** Without a limit, the library never notices a dead socket. */
const PONG_SECONDS = 30;

const ignore = (): void => {};
/** The library would print to the console, the socket's ticket included. */
const logger = { error: ignore, warn: ignore, info: ignore, debug: ignore, trace: ignore };

/** One connection. It resolves when `signal` aborts, and else throws why it ended. */
export async function listenOnSocket(source: Source, host: AdapterHost, signal: AbortSignal): Promise<void> {
  const { client } = source;
  // The library would ask for this itself, but it hides why a request failed.
  const endpoint = await client
    .socketEndpoint(signal)
    .catch((error) => (signal.aborted ? undefined : Promise.reject(error)));
  if (!endpoint) return;
  const agent = await client.http.agent(endpoint.data.URL);
  if (signal.aborted) return;

  const events = new Events(source, host, signal);
  // The library acknowledges an event when its handler resolves, and has it sent again if that rejects.
  const logged = (taken: Promise<void>): Promise<void> =>
    taken.catch((error) => {
      host.logger.warn({ cause: errorMessage(error) }, "A Feishu event could not be stored");
      throw error;
    });
  const eventDispatcher = new EventDispatcher({ logger }).register({
    "im.message.receive_v1": (data: unknown) => logged(events.takeMessage(data)),
    "card.action.trigger": (data: unknown) => logged(events.takeTap(data)),
  });

  let library: WSClient | undefined;
  let request: ClientRequest | undefined;
  let connection: Duplex | undefined;
  let stop = ignore;
  try {
    await new Promise<void>((resolve, reject) => {
      stop = resolve;
      signal.addEventListener("abort", stop);
      onRequest(agent, (made) => {
        request = made.once("upgrade", (_response, socket) => {
          // The library starts to listen a moment after the socket opens, and would miss the first events.
          connection = socket
            .pause()
            .once("close", () => reject(retry("The connection to Feishu was lost.")));
        });
      });
      library = new WSClient({
        appId: client.settings.appId,
        appSecret: client.settings.appSecret,
        httpInstance: { request: async () => endpoint } as unknown as HttpInstance,
        agent,
        logger,
        autoReconnect: false,
        handshakeTimeoutMs: HANDSHAKE_MS,
        wsConfig: { pingTimeout: PONG_SECONDS },
        onReady() {
          host.connected();
          connection?.resume();
        },
        onError: () =>
          reject(retry("Feishu's socket did not open. If this lasts, check the network and the proxy.")),
      });
      library.start({ eventDispatcher }).catch(reject);
    });
  } finally {
    signal.removeEventListener("abort", stop);
    library?.close({ force: true });
    request?.destroy();
    agent.destroy();
  }
}

/** With its reconnection off, the library does not say that its socket has closed. Its agent sees the socket. */
function onRequest(agent: Agent, listener: (request: ClientRequest) => void): void {
  const open = agent as Agent & { addRequest(request: ClientRequest, options: unknown): void };
  const addRequest = open.addRequest.bind(agent);
  open.addRequest = (request, options) => {
    listener(request);
    addRequest(request, options);
  };
}
