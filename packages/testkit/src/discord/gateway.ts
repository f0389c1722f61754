import { randomUUID } from "node:crypto";
import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import { z } from "zod";
import { APPLICATION_ID, BOT, type Fields, GUILD_ID, isThread, ROLES, TOKEN, type World } from "./world.ts";

export const INTENT = { guilds: 1, guildMessages: 1 << 9, directMessages: 1 << 12, messageContent: 1 << 15 };
const OP = { dispatch: 0, heartbeat: 1, reconnect: 7, invalidSession: 9, hello: 10, heartbeatAck: 11 };
const SESSION_LIFETIME_MS = 60_000;
const IDENTIFY_SPACING_MS = 5000;
const DAY_MS = 24 * 3_600_000;
const IDENTIFIES_PER_DAY = 1000;

const identify = z.object({ token: z.string(), intents: z.int(), properties: z.object({ os: z.string() }) });
const resume = z.object({ token: z.string(), session_id: z.string(), seq: z.int() });
const clientFrame = z.discriminatedUnion("op", [
  z.object({ op: z.literal(1), d: z.int().nullable() }),
  z.object({ op: z.literal(2), d: identify }),
  z.object({ op: z.literal(6), d: resume }),
]);

/** Something that happened, before any session has numbered it. */
export interface GatewayEvent {
  /** For `acknowledged`. */
  readonly id?: string;
  readonly type: string;
  /** A session without this intent does not get it. */
  readonly intent?: number;
  readonly data: (hasContentIntent: boolean) => Fields;
}

interface Session {
  readonly id: string;
  readonly intents: number;
  /** Each dispatch, at its sequence less one. */
  readonly sent: { readonly json: string; readonly id: string | undefined }[];
  confirmed: number;
  socket?: WebSocket;
  stalled?: boolean;
  leftAt: number;
}

/** Discord's WebSocket, with one session at a time. */
export class Gateway {
  readonly counts = { identified: 0, resumed: 0 };
  readonly #world: World;
  readonly #server: WebSocketServer;
  readonly #confirmed = new Set<string>();
  /** In the present session, and not yet confirmed. */
  readonly #outstanding = new Set<string>();
  #beforeFirstSession: GatewayEvent[] | undefined = [];
  #session: Session | undefined;
  #lastIdentifyAt = 0;
  #identifiesLeft: number;
  #limitResetsAt: number;

  constructor(world: World, server: Server) {
    this.#world = world;
    this.#identifiesLeft = world.options.identifiesLeft ?? IDENTIFIES_PER_DAY;
    this.#limitResetsAt = world.now() + DAY_MS;
    this.#server = new WebSocketServer({ server, maxPayload: 4096 });
    this.#server.on("connection", (socket, request) => {
      const { pathname, searchParams } = new URL(request.url ?? "", world.url);
      socket.on("error", () => socket.terminate());
      socket.on("close", (code) => this.#left(socket, code));
      socket.on("message", (data) => this.#read(socket, String(data), pathname));
      if (searchParams.get("v") !== "10" || searchParams.get("encoding") !== "json") {
        this.#reject(socket, 4012, "the socket's URL must ask for v=10 and encoding=json");
      } else send(socket, OP.hello, { heartbeat_interval: world.options.heartbeatMs ?? 41_250 });
    });
  }

  get url(): string {
    return `${this.#world.url.replace("http", "ws")}/gateway`;
  }

  get connected(): boolean {
    return this.#session?.socket !== undefined;
  }

  startLimit(): Fields {
    const now = this.#world.now();
    if (now >= this.#limitResetsAt)
      [this.#identifiesLeft, this.#limitResetsAt] = [IDENTIFIES_PER_DAY, now + DAY_MS];
    const limit = { total: IDENTIFIES_PER_DAY, remaining: this.#identifiesLeft, max_concurrency: 1 };
    return { ...limit, reset_after: this.#limitResetsAt - now };
  }

  publish(event: GatewayEvent): void {
    this.#beforeFirstSession?.push(event);
    const session = this.#liveSession();
    if (!session || (event.intent && !(session.intents & event.intent))) return;
    const fault = session.socket && event.id ? this.#world.faults.take("receive") : undefined;
    // On a socket, every fault shows as a lost connection, before the event or after it.
    if (fault && fault.kind !== "lost-response") this.closeSocket(4000);
    this.#dispatch(session, event.type, event.data((session.intents & INTENT.messageContent) > 0), event.id);
    if (fault) this.closeSocket(4000);
  }

  /** Asks for a heartbeat if in doubt, so that the next call knows. */
  acknowledged(id: string): boolean {
    if (this.#confirmed.has(id)) return true;
    const session = this.#liveSession();
    if (!this.#outstanding.has(id)) return this.#world.messages.get(id)?.fetched === true;
    if (session?.socket && !session.stalled) send(session.socket, OP.heartbeat, null);
    return false;
  }

  requestReconnect(): void {
    if (this.#session?.socket) send(this.#session.socket, OP.reconnect, null);
  }

  stall(): void {
    if (this.#session) this.#session.stalled = true;
  }

  closeSocket(code: number): void {
    const socket = this.#session?.socket;
    socket?.close(code);
    if (socket) this.#left(socket, code);
  }

  cutConnections(): void {
    for (const socket of this.#server.clients) {
      socket.terminate();
      this.#left(socket, 1006);
    }
  }

  endSession(): void {
    this.#session?.socket?.terminate();
    this.#session = undefined;
    this.#outstanding.clear();
  }

  close(): void {
    this.cutConnections();
    this.#server.close();
  }

  #liveSession(): Session | undefined {
    const session = this.#session;
    if (session && !session.socket && this.#world.now() - session.leftAt > SESSION_LIFETIME_MS)
      this.endSession();
    return this.#session;
  }

  #left(socket: WebSocket, code: number): void {
    if (this.#session?.socket !== socket) return;
    Object.assign(this.#session, { socket: undefined, stalled: false, leftAt: this.#world.now() });
    if ([1000, 1001, 4007, 4009].includes(code)) this.endSession();
  }

  #reject(socket: WebSocket, code: number, violation: string): void {
    this.#world.record.addViolation(violation);
    socket.close(code);
  }

  #read(socket: WebSocket, text: string, path: string): void {
    const frame = parseFrame(text);
    const own = this.#session?.socket === socket ? this.#session : undefined;
    if (own?.stalled || socket.readyState !== socket.OPEN) return;
    if (!frame) this.#reject(socket, 4002, "a socket frame is not a heartbeat, an identify or a resume");
    else if (frame.op === 1) {
      if (own) this.#confirm(own, frame.d ?? 0);
      send(socket, OP.heartbeatAck, null);
    } else if (own) this.#reject(socket, 4005, "a socket was authenticated twice");
    else if (frame.d.token !== TOKEN || this.#world.revoked) socket.close(4004);
    else if (frame.op === 2) this.#identify(socket, frame.d.intents);
    else if (path === "/resume") this.#resume(socket, frame.d);
    else this.#reject(socket, 4000, "a resume must go to resume_gateway_url");
  }

  #identify(socket: WebSocket, intents: number): void {
    const world = this.#world;
    this.startLimit();
    if (this.#identifiesLeft-- <= 0) {
      world.revoked = true;
      this.#reject(socket, 4004, "the day's identifies were used up, so the token was reset");
    } else if (intents & INTENT.messageContent && world.options.messageContent === false) {
      socket.close(4014);
    } else if (world.now() - this.#lastIdentifyAt < IDENTIFY_SPACING_MS) {
      world.record.addViolation("two identifies came within 5 s");
      send(socket, OP.invalidSession, false);
    } else this.#start(socket, intents);
  }

  #start(socket: WebSocket, intents: number): void {
    const world = this.#world;
    this.endSession();
    this.counts.identified++;
    this.#lastIdentifyAt = world.now();
    const session: Session = { id: randomUUID(), intents, sent: [], confirmed: 0, socket, leftAt: 0 };
    this.#session = session;
    const hasGuild = world.options.missingPermissions !== null;
    this.#dispatch(session, "READY", {
      v: 10,
      user: BOT,
      guilds: hasGuild ? [{ id: GUILD_ID, unavailable: true }] : [],
      session_id: session.id,
      resume_gateway_url: this.url.replace(/gateway$/, "resume"),
      application: { id: APPLICATION_ID },
    });
    if (hasGuild && intents & INTENT.guilds) {
      const channels = [...world.channels.values()]
        .filter((channel) => channel.chatId === channel.id && !isThread(channel))
        .map((channel) => ({ ...world.channelShape(channel), guild_id: undefined }));
      const guild = { id: GUILD_ID, roles: ROLES, channels, threads: world.activeThreads() };
      this.#dispatch(session, "GUILD_CREATE", guild);
    }
    const waiting = this.#beforeFirstSession ?? [];
    this.#beforeFirstSession = undefined;
    for (const event of waiting) this.publish(event);
  }

  #resume(socket: WebSocket, { session_id, seq }: z.infer<typeof resume>): void {
    const session = this.#liveSession();
    if (session?.id !== session_id) send(socket, OP.invalidSession, false);
    else if (seq > session.sent.length) this.#reject(socket, 4007, "a resume named a sequence never sent");
    else {
      session.socket?.terminate();
      Object.assign(session, { socket, stalled: false });
      this.counts.resumed++;
      this.#confirm(session, seq);
      for (const { json } of session.sent.slice(seq)) if (!json.includes('"t":"RESUMED"')) socket.send(json);
      this.#dispatch(session, "RESUMED", {});
    }
  }

  #dispatch(session: Session, type: string, data: Fields, id?: string): void {
    const json = JSON.stringify({ op: OP.dispatch, t: type, s: session.sent.length + 1, d: data });
    session.sent.push({ json, id });
    if (id) this.#outstanding.add(id);
    if (!session.stalled) session.socket?.send(json);
  }

  #confirm(session: Session, sequence: number): void {
    for (const { id } of session.sent.slice(session.confirmed, sequence)) {
      if (id && this.#outstanding.delete(id)) this.#confirmed.add(id);
    }
    session.confirmed = Math.max(session.confirmed, sequence);
  }
}

function send(socket: WebSocket, op: number, d: unknown): void {
  socket.send(JSON.stringify({ op, d, s: null, t: null }));
}

function parseFrame(text: string): z.infer<typeof clientFrame> | undefined {
  try {
    return clientFrame.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
