import { randomBytes } from "node:crypto";
import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import { z } from "zod";
import type { Delivery, SimulatedEvent } from "./delivery.ts";
import type { World } from "./world.ts";

export const SOCKET_PATH = "/ws/bot";

const clientFrame = z.object({
  cmd: z.enum(["register", "ack", "ping"]),
  header: z.object({
    rid: z.string().regex(/^[\da-f]{32}$/i),
    app_id: z.string().optional(),
    app_secret: z.string().optional(),
    token: z.string().optional(),
    callback_id: z.string().optional(),
  }),
});
type Header = z.infer<typeof clientFrame>["header"];

interface Registration {
  readonly socket: WebSocket;
  readonly token: string;
  readonly unpinged: NodeJS.Timeout;
  lastRid?: string;
  stalled?: boolean;
}

interface Unacknowledged {
  readonly event: SimulatedEvent;
  attempts: number;
  timer?: NodeJS.Timeout;
  ackIsLost?: boolean;
}

/** Sends events down the app's one registered socket, and again if no ack comes. */
export class SocketDelivery implements Delivery {
  readonly #world: World;
  readonly #server: WebSocketServer;
  /** By callback id, oldest first. */
  readonly #waiting = new Map<string, Unacknowledged>();
  #current: Registration | undefined;
  #everRegistered = false;

  constructor(world: World, server: Server) {
    this.#world = world;
    this.#server = new WebSocketServer({ server, path: SOCKET_PATH, maxPayload: 1 << 20 });
    this.#server.on("connection", (socket) => {
      socket.on("error", () => socket.terminate());
      socket.on("close", () => this.#current?.socket === socket && this.#unregister());
      socket.on("message", (data, binary) => binary || this.#read(socket, String(data)));
    });
  }

  get connected(): boolean {
    return this.#current !== undefined;
  }

  deliver(event: SimulatedEvent): void {
    const callbackId = this.#world.nextId("cb-");
    const entry = { event, attempts: 0 };
    this.#waiting.set(callbackId, entry);
    if (this.#everRegistered) this.#attempt(callbackId, entry);
  }

  pending(): number {
    return this.#waiting.size;
  }

  kick(): void {
    this.#current?.socket.send(JSON.stringify({ cmd: "kick", message: "another connection registered" }));
    this.#current?.socket.close();
    this.#unregister();
  }

  stall(): void {
    if (this.#current) this.#current.stalled = true;
    clearTimeout(this.#current?.unpinged);
  }

  cutConnections(): void {
    for (const socket of this.#server.clients) socket.terminate();
    this.#unregister();
  }

  close(): void {
    for (const { timer } of this.#waiting.values()) clearTimeout(timer);
    this.#waiting.clear();
    this.#everRegistered = false;
    this.cutConnections();
    this.#server.close();
  }

  #unregister(): void {
    clearTimeout(this.#current?.unpinged);
    this.#current = undefined;
  }

  #read(socket: WebSocket, text: string): void {
    const frame = parseFrame(text);
    const current = this.#current?.socket === socket ? this.#current : undefined;
    if (frame?.cmd === "register") {
      this.#register(socket, frame.header);
    } else if (
      !frame ||
      (current && (frame.header.token !== current.token || frame.header.rid === current.lastRid))
    ) {
      this.#world.record.addViolation("a socket frame lacks its cmd, a fresh rid or the socket's token");
      socket.close(1008);
    } else if (current && !current.stalled) {
      current.lastRid = frame.header.rid;
      if (frame.cmd === "ack") this.#acknowledge(frame.header.callback_id ?? "");
      else socket.send('{"cmd":"pong"}', () => current === this.#current && current.unpinged.refresh());
    }
  }

  #register(socket: WebSocket, { app_id, app_secret }: Header): void {
    if (!this.#world.accepts(app_id, app_secret)) {
      socket.send(JSON.stringify({ cmd: "register", code: 1, message: "invalid app id or secret" }));
      socket.close();
      return;
    }
    this.kick();
    const seconds = this.#world.settings.heartbeatSeconds;
    const token = randomBytes(8).toString("hex");
    this.#current = { socket, token, unpinged: setTimeout(() => socket.terminate(), seconds * 3000) };
    this.#everRegistered = true;
    // A `code` of 0 is left out, as the real server may.
    const data = { heartbeat_interval: seconds, heartbeat_timeout: seconds * 3 };
    socket.send(JSON.stringify({ cmd: "register", message: "ok", header: { app_id, token }, data }));
    for (const [callbackId, entry] of this.#waiting) this.#attempt(callbackId, entry);
  }

  #acknowledge(callbackId: string): void {
    const entry = this.#waiting.get(callbackId);
    if (!entry || entry.ackIsLost) return;
    entry.event.acknowledged = true;
    clearTimeout(entry.timer);
    this.#waiting.delete(callbackId);
  }

  #attempt(callbackId: string, entry: Unacknowledged): void {
    const { appId, answerTimeoutMs, retryDelaysMs } = this.#world.settings;
    const current = this.#current;
    const fault = current && this.#world.faults.take("receive");
    entry.ackIsLost = fault !== undefined;
    if (current && !current.stalled && (!fault || fault.kind === "lost-response")) {
      const header = JSON.stringify({
        app_id: appId,
        callback_id: callbackId,
        rid: randomBytes(16).toString("hex"),
      });
      current.socket.send(`{"cmd":"event","header":${header},"data":${entry.event.json}}`);
    }
    // On a socket, every fault shows as a lost connection.
    if (current && fault) {
      current.socket.close(1011);
      this.#unregister();
    }

    const delay = retryDelaysMs[entry.attempts++];
    clearTimeout(entry.timer);
    entry.timer = setTimeout(
      () => (delay === undefined ? this.#waiting.delete(callbackId) : this.#attempt(callbackId, entry)),
      (this.#current ? answerTimeoutMs : 0) + (delay ?? 0),
    );
  }
}

function parseFrame(text: string): z.infer<typeof clientFrame> | undefined {
  try {
    return clientFrame.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
