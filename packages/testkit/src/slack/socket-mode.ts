import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import type { Transport } from "../simulation/redelivery.ts";
import type { Parcel } from "./parcel.ts";
import { APP, type Workspace } from "./workspace.ts";

const MOST_SOCKETS = 10;
const PING_EVERY_MS = 10_000;

/** Socket Mode. Each parcel goes to just one of the open sockets. */
export class SocketMode implements Transport<Parcel> {
  readonly ready: Promise<unknown>;
  readonly #workspace: Workspace;
  readonly #server: WebSocketServer;
  readonly #tickets = new Set<string>();
  readonly #awaited = new Map<string, { socket: WebSocket; settle(taken: boolean): void }>();
  #turn = 0;

  constructor(workspace: Workspace, http: Server) {
    this.#workspace = workspace;
    this.#server = new WebSocketServer({
      server: http,
      verifyClient: ({ req }: { req: { url?: string } }) => this.#tickets.delete(req.url ?? ""),
    });
    this.#server.on("connection", (socket) => this.#greet(socket));
    this.ready = once(this.#server, "connection");
  }

  get sockets(): WebSocket[] {
    return [...this.#server.clients];
  }

  /** Each address works once. */
  issueUrl(): string {
    const path = `/link/?ticket=${randomUUID()}&app_id=${APP}`;
    this.#tickets.add(path);
    return this.#workspace.url.replace("http", "ws") + path;
  }

  attempt({ type, payload }: Parcel, retry: number): Promise<boolean> {
    const { sockets } = this;
    const socket = sockets[this.#turn++ % sockets.length];
    if (!socket) return Promise.resolve(false);
    const envelope_id = randomUUID();
    const retries = type === "events_api" && { retry_attempt: retry, retry_reason: retry ? "timeout" : "" };
    const accepts_response_payload = type === "slash_commands";
    socket.send(JSON.stringify({ envelope_id, type, payload, accepts_response_payload, ...retries }));
    return new Promise((resolve) => {
      const settle = (taken: boolean): void => {
        clearTimeout(deadline);
        this.#awaited.delete(envelope_id);
        resolve(taken);
      };
      const deadline = setTimeout(settle, this.#workspace.settings.answerTimeoutMs, false);
      this.#awaited.set(envelope_id, { socket, settle });
    });
  }

  cutConnections(): void {
    for (const socket of this.sockets) socket.terminate();
  }

  #greet(socket: WebSocket): void {
    const pings = setInterval(() => socket.ping("Ping from applink"), PING_EVERY_MS).unref();
    socket.on("error", () => {});
    socket.on("message", (data) => {
      const id = /"envelope_id":\s*"([^"]+)"/.exec(String(data))?.[1];
      if (id) this.#awaited.get(id)?.settle(true);
      else this.#workspace.record.addViolation("socket: a frame without an envelope_id");
    });
    socket.on("close", () => {
      clearInterval(pings);
      for (const awaited of this.#awaited.values()) if (awaited.socket === socket) awaited.settle(false);
    });
    const { size } = this.#server.clients;
    if (size <= MOST_SOCKETS) {
      socket.send(JSON.stringify({ type: "hello", num_connections: size, connection_info: { app_id: APP } }));
      return;
    }
    this.#workspace.record.addViolation("socket: too_many_websockets");
    socket.send(JSON.stringify({ type: "disconnect", reason: "too_many_websockets" }));
    socket.close();
  }
}
