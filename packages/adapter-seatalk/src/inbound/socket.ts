import { randomUUID } from "node:crypto";
import { type AdapterHost, errorMessage, PlatformError } from "@coffer/channel-core";
import { parseJson } from "@coffer/http";
import { z } from "zod";
import type { Client } from "../api/client.ts";
import { unreachable } from "../api/unreachable.ts";
import type { EventReader } from "./event-reader.ts";

const MAX_EVENT_BYTES = 4 * 1024 * 1024;
const REGISTER_DEADLINE_MS = 15_000;
/** Coming straight back would kick the rival, and the two would take turns for ever. */
const AFTER_KICK_MS = 30_000;

const frameShape = z.object({
  cmd: z.string(),
  code: z.number().nullish(),
  message: z.string().nullish(),
  header: z.object({ token: z.string().nullish(), callback_id: z.unknown().optional() }).nullish(),
  data: z.unknown().optional(),
});
const seconds = z.number().positive().max(3600);
const heartbeatShape = z.object({
  heartbeat_interval: seconds.catch(15),
  heartbeat_timeout: seconds.catch(75),
});
type Frame = z.infer<typeof frameShape>;

/** Takes events over one WebSocket, until `signal` aborts or the connection is lost. */
export async function listenOnSocket(
  client: Client,
  events: EventReader,
  host: AdapterHost,
  signal: AbortSignal,
): Promise<void> {
  const refusal = await connect(client, events, host, signal);
  if (refusal === undefined) return;
  // A refusal has no telling code. Asking for a token shows whether the credentials are the cause.
  client.tokens.expire(client.tokens.latest);
  await client.tokens.get(signal);
  throw new PlatformError(
    { kind: "retry" },
    `SeaTalk refused the WebSocket (${refusal}). Check that the app's Bot capability is on.`,
  );
}

/** Resolves with SeaTalk's reason if it refuses the registration, and with nothing once stopped. */
async function connect(
  client: Client,
  events: EventReader,
  host: AdapterHost,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { WebSocket } = await import("ws");
  const { appId, appSecret, socketUrl } = client.settings;
  const url = new URL(socketUrl);
  const agent = await client.http.agent(url);
  if (signal.aborted) return undefined;
  const socket = new WebSocket(url, { agent, maxPayload: MAX_EVENT_BYTES, perMessageDeflate: false });
  let token: string | undefined;
  let silence: NodeJS.Timeout | undefined;
  let pings: NodeJS.Timeout | undefined;
  let stop = (): void => {};

  const send = (cmd: string, header: object): void => {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify({ cmd, header: { rid: randomUUID().replaceAll("-", ""), ...header } }));
  };
  const take = ({ data, header }: Frame): void => {
    events.hand(data, host).then(
      () => header?.callback_id && send("ack", { token, callback_id: header.callback_id }),
      // The socket stays open: closing it would lose other chats' events too.
      (error) =>
        host.logger.warn({ error: errorMessage(error) }, "A SeaTalk event was not stored, nor acknowledged."),
    );
  };

  try {
    return await new Promise((resolve, reject) => {
      const lose = (cause: Error): void => reject(unreachable(url, cause));
      const expectWithin = (ms: number): void => {
        clearTimeout(silence);
        silence = setTimeout(() => lose(new Error(`silent for ${ms / 1000} s`)), ms);
      };
      const registered = ({ code, header, message, data }: Frame): void => {
        if (code || !header?.token) {
          resolve(client.redact(message || `code ${code}`).slice(0, 200));
          return;
        }
        token = header.token;
        const { heartbeat_interval: every, heartbeat_timeout: timeout } = heartbeatShape.parse(Object(data));
        pings = setInterval(() => send("ping", { token }), every * 1000);
        expectWithin(Math.max(timeout, every * 2) * 1000);
        host.connected();
      };

      stop = () => resolve(undefined);
      signal.addEventListener("abort", stop);
      expectWithin(REGISTER_DEADLINE_MS);
      socket.on("error", lose);
      socket.on("close", (code) => lose(new Error(`closed with ${code}`)));
      socket.on("open", () => send("register", { app_id: appId, app_secret: appSecret }));
      socket.on("message", (bytes, binary) => {
        const frame = binary ? undefined : frameShape.safeParse(parseJson(String(bytes))).data;
        if (token !== undefined) silence?.refresh();
        if (frame?.cmd === "event") take(frame);
        else if (frame?.cmd === "kick") reject(kicked());
        else if (frame?.cmd === "register" && token === undefined) registered(frame);
      });
    });
  } finally {
    signal.removeEventListener("abort", stop);
    clearTimeout(silence);
    clearInterval(pings);
    socket.removeAllListeners("message").terminate();
  }
}

function kicked(): PlatformError {
  return new PlatformError(
    { kind: "wait", ms: AFTER_KICK_MS },
    "SeaTalk gave this app's one WebSocket to another program. Stop that program, or give it an app of its own.",
  );
}
