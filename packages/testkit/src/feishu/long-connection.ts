import { EventEmitter, once } from "node:events";
import type { Server } from "node:http";
import protobuf from "protobufjs";
import { type WebSocket, WebSocketServer } from "ws";
import type { Transport } from "../simulation/redelivery.ts";
import { APP_ID, type Fields, newId, TENANT_KEY, type Tenant } from "./tenant.ts";

/** One message or tap on its way to the bot. */
export interface Parcel {
  readonly type: "im.message.receive_v1" | "card.action.trigger";
  readonly eventId: string;
  readonly event: Fields;
  acknowledged?: boolean;
}

interface Frame {
  readonly service: number;
  readonly method: number;
  readonly headers: readonly { readonly key: string; readonly value: string }[];
  readonly payload: Uint8Array;
}

// The two ids have 64 bits, which is the same on the wire. The official library turns those off in protobufjs.
const FRAME = protobuf
  .parse(`
    syntax = "proto2";
    message Header { required string key = 1; required string value = 2; }
    message Frame {
      required uint32 SeqID = 1; required uint32 LogID = 2; required int32 service = 3; required int32 method = 4;
      repeated Header headers = 5; optional string payloadEncoding = 6; optional string payloadType = 7;
      optional bytes payload = 8; optional string LogIDNew = 9;
    }`)
  .root.lookupType("Frame");
const METHOD = { control: 0, data: 1 };
const SERVICE_ID = 33554678;
const MOST_SOCKETS = 50;

/** The WebSocket side: protobuf frames, pings, and each event to one of the open sockets. */
export class LongConnection implements Transport<Parcel> {
  readonly ready: Promise<unknown>;
  readonly #tenant: Tenant;
  readonly #server: WebSocketServer;
  readonly #tickets = new Set<string>();
  readonly #stalled = new WeakSet<WebSocket>();
  /** Emits each answer's code under its frame's `message_id`. */
  readonly #answers = new EventEmitter().setMaxListeners(0);
  #turn = 0;

  constructor(tenant: Tenant, http: Server) {
    this.#tenant = tenant;
    this.#server = new WebSocketServer({
      server: http,
      path: "/ws/v2",
      verifyClient: ({ req }: { req: { url?: string | undefined } }) =>
        this.#tickets.delete(new URL(req.url ?? "", tenant.url).searchParams.get("ticket") ?? ""),
    });
    this.#server.on("connection", (socket) => {
      socket.on("error", () => {}).on("message", (data: Buffer) => this.#read(socket, data));
    });
    this.ready = once(this.#server, "connection");
  }

  get sockets(): number {
    return this.#server.clients.size;
  }

  /** The answer to `POST /callback/ws/endpoint`. Its URL opens one socket. */
  endpoint(): Fields {
    if (this.sockets >= MOST_SOCKETS) return { code: 1000040350, msg: "exceed connection limit", data: {} };
    const ticket = newId("");
    this.#tickets.add(ticket);
    const query = `fpid=493&device_id=${this.#tickets.size}&service_id=${SERVICE_ID}&ticket=${ticket}`;
    const URL = `${this.#tenant.url.replace("http", "ws")}/ws/v2?${query}`;
    return { code: 0, msg: "", data: { URL, ClientConfig: this.#clientConfig() } };
  }

  async attempt({ type, eventId, event }: Parcel): Promise<boolean> {
    const { frameBytes = 16_384, answerTimeoutMs = 3000 } = this.#tenant.options;
    const socket = [...this.#server.clients][this.#turn++ % this.sockets];
    if (!socket) return false;
    const header = {
      event_id: eventId,
      event_type: type,
      create_time: String(this.#tenant.now()),
      token: "",
      app_id: APP_ID,
      tenant_key: TENANT_KEY,
    };
    const payload = Buffer.from(JSON.stringify({ schema: "2.0", header, event }));
    const id = newId("");
    const sum = Math.ceil(payload.length / frameBytes);
    for (let seq = 0; seq < sum; seq++) {
      const headers = { type: "event", message_id: id, sum, seq, trace_id: id };
      this.#send(socket, METHOD.data, headers, payload.subarray(seq * frameBytes, (seq + 1) * frameBytes));
    }
    const [code] = await once(this.#answers, id, { signal: AbortSignal.timeout(answerTimeoutMs) }).catch(
      () => [],
    );
    return code === 200;
  }

  stall(): void {
    for (const socket of this.#server.clients) this.#stalled.add(socket);
  }

  cutConnections(): void {
    for (const socket of this.#server.clients) socket.terminate();
  }

  #clientConfig(): Fields {
    const PingInterval = this.#tenant.options.pingSeconds ?? 120;
    return { PingInterval, ReconnectCount: -1, ReconnectInterval: 120, ReconnectNonce: 30 };
  }

  #send(socket: WebSocket, method: number, named: Fields, payload: Uint8Array): void {
    if (this.#stalled.has(socket)) return;
    const headers = Object.entries(named).map(([key, value]) => ({ key, value: String(value) }));
    socket.send(FRAME.encode({ SeqID: 0, LogID: 0, service: SERVICE_ID, method, headers, payload }).finish());
  }

  #read(socket: WebSocket, data: Buffer): void {
    try {
      const { service, method, headers, payload } = FRAME.decode(data) as unknown as Frame;
      const { type, message_id: id = "" } = Object.fromEntries(headers.map(({ key, value }) => [key, value]));
      if (service !== SERVICE_ID) throw new Error("its service is not the one in the socket's URL");
      if (method === METHOD.data) this.#answers.emit(id, JSON.parse(Buffer.from(payload).toString()).code);
      else if (type === "ping")
        this.#send(
          socket,
          METHOD.control,
          { type: "pong" },
          Buffer.from(JSON.stringify(this.#clientConfig())),
        );
    } catch (error) {
      this.#tenant.record.addViolation(`a frame is malformed: ${(error as Error).message}`);
    }
  }
}
