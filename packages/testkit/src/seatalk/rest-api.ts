import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Fault } from "../chat-platform.ts";
import { sendJson } from "../simulation/loopback-server.ts";
import { ENDPOINTS, type Endpoint } from "./endpoints.ts";
import type { SeaTalkCall, SeaTalkSimulator } from "./simulator-types.ts";
import { Refusal, type World } from "./world.ts";

const TOKEN_PATH = "/auth/app_access_token";
const FILE_PATH = "/messaging/v2/file/";
const TOKEN_LIFETIME_MS = 7_200_000;
const CALLS_KEPT = 1000;
/** Refusals that a sound bot can meet too, since it cannot see them coming. */
const BLAMELESS_CODES = new Set([100, 1000, 3001, 4009, 4014, 7000]);

/** The HTTP side of the simulator: tokens, limits, faults and the envelope of every answer. */
export class RestApi {
  readonly #world: World;
  readonly #tokenExpiries = new Map<string, number>();
  readonly #callTimes = new Map<string, number[]>();
  readonly #scripted: { path: string; answer(response: ServerResponse): void }[] = [];
  #calls: SeaTalkCall[] = [];

  readonly controls: Pick<SeaTalkSimulator, "expireTokens" | "answerNext" | "calls"> = {
    expireTokens: () => this.#tokenExpiries.clear(),
    calls: (path) =>
      this.#calls.slice(-CALLS_KEPT).filter((call) => path === undefined || call.path === path),
    answerNext: (path, body, status = 200, headers = {}) => {
      this.#scripted.push({
        path,
        answer: (response) =>
          typeof body === "string"
            ? response.writeHead(status, headers).end(body)
            : sendJson(response, status, body, headers),
      });
    },
  };

  constructor(world: World) {
    this.#world = world;
  }

  handle(request: IncomingMessage, bytes: Buffer, response: ServerResponse): void {
    const [path = "", query] = (request.url ?? "").split("?");
    const body =
      request.method === "GET" ? Object.fromEntries(new URLSearchParams(query)) : json(request, bytes);
    if (this.#calls.push({ path, body }) > 2 * CALLS_KEPT) this.#calls = this.#calls.slice(-CALLS_KEPT);

    const scripted = this.#scripted.findIndex((entry) => entry.path === path);
    const endpoint = ENDPOINTS[path];
    try {
      if (scripted >= 0) this.#scripted.splice(scripted, 1)[0]?.answer(response);
      else if (body === undefined) this.#malformed(response, 400, `${path}: the body is not JSON`);
      else if (path === TOKEN_PATH && request.method === "POST") this.#issueToken(body, response);
      else if (path.startsWith(FILE_PATH) && request.method === "GET")
        this.#download(path, request, response);
      else if (endpoint && endpoint.method === request.method)
        this.#call(path, endpoint, body, request, response);
      else this.#malformed(response, 404, `no endpoint ${request.method} ${path}`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { code, message } = error;
      if (!BLAMELESS_CODES.has(code)) this.#world.record.addViolation(`${path}: ${code} ${message}`);
      sendJson(response, 200, { code, message }, { "x-rid": this.#world.nextId("rid") });
    }
  }

  #malformed(response: ServerResponse, status: number, description: string): void {
    this.#world.record.addViolation(description);
    response.writeHead(status).end(description);
  }

  #issueToken(body: object, response: ServerResponse): void {
    const { app_id, app_secret } = body as Record<string, unknown>;
    if (app_id !== this.#world.settings.appId) {
      response.writeHead(400).end("invalid app id (Ref:00000000-0000-0000-0000-000000000000)");
      return;
    }
    this.#count(TOKEN_PATH, { 3600000: 600 });
    if (!this.#world.accepts(app_id, app_secret)) throw new Refusal(1000, "app secret is invalid");
    const token = randomBytes(16).toString("hex");
    const expiry = this.#world.now() + TOKEN_LIFETIME_MS;
    this.#tokenExpiries.set(token, expiry);
    sendJson(response, 200, { code: 0, app_access_token: token, expire: Math.floor(expiry / 1000) });
  }

  #authorize(request: IncomingMessage): void {
    const token = /^Bearer (.+)$/.exec(request.headers.authorization ?? "")?.[1] ?? "";
    const alive = !this.#world.revoked && (this.#tokenExpiries.get(token) ?? 0) > this.#world.now();
    if (!alive) throw new Refusal(100, "access token is expired or invalid");
  }

  #count(key: string, limits: Endpoint["limits"]): void {
    if (!this.#world.settings.rateLimits) return;
    const now = this.#world.now();
    const times = this.#callTimes.get(key) ?? [];
    for (const [windowMs, calls] of Object.entries(limits)) {
      if (now - (times.at(-calls) ?? 0) < Number(windowMs)) throw new Refusal(101, "rate limited");
    }
    times.push(now);
    this.#callTimes.set(key, times);
  }

  #download(path: string, request: IncomingMessage, response: ServerResponse): void {
    this.#authorize(request);
    this.#count(FILE_PATH, { 60000: 100, 1000: 20 });
    const file = this.#world.files.get(path);
    if (!file || !this.#world.isRecent(file.at)) throw new Refusal(4009, "file not found or expired");
    this.#world.record.countDownload();
    response.writeHead(200, { "content-type": "application/octet-stream" }).end(file.content);
  }

  #call(
    path: string,
    endpoint: Endpoint,
    body: object,
    request: IncomingMessage,
    response: ServerResponse,
  ): void {
    this.#authorize(request);
    const fault = endpoint.sends ? this.#world.faults.take("send") : undefined;
    if (fault && fault.kind !== "lost-response") {
      spoil(fault, response);
      return;
    }
    this.#count(path, endpoint.limits);
    const result = endpoint.handle(this.#world, body);
    if (fault) response.destroy();
    else sendJson(response, 200, { code: 0, ...result });
  }
}

function json(request: IncomingMessage, bytes: Buffer): object | undefined {
  if (!request.headers["content-type"]?.startsWith("application/json")) return undefined;
  try {
    return Object(JSON.parse(bytes.toString()));
  } catch {
    return undefined;
  }
}

function spoil(fault: Fault, response: ServerResponse): void {
  switch (fault.kind) {
    case "rate-limit":
      sendJson(response, 200, { code: 101 }, { "retry-after": String(fault.seconds) });
      break;
    case "server-error":
      response.writeHead(502, { "content-type": "text/html" }).end("<html>502 Bad Gateway</html>");
      break;
    case "refusal":
      sendJson(response, 200, { code: 4013, message: "the user's organisation blocks contact" });
      break;
    case "reset":
      response.destroy();
      break;
  }
}
