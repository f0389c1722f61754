import type { IncomingMessage, ServerResponse } from "node:http";
import type { Fault } from "../chat-platform.ts";
import { sendJson } from "../simulation/loopback-server.ts";
import { type Answer, ScriptedRoutes } from "../simulation/scripted-routes.ts";
import type { Upload } from "./bot-messages.ts";
import { endpoints, type Request } from "./endpoints.ts";
import type { Gateway } from "./gateway.ts";
import { type Fields, Refusal, TOKEN, type World } from "./world.ts";

export const API_PATH = "/api";
const SEND = "POST /channels/:id/messages";
const HISTORY = "GET /channels/:id/messages";
const BUCKET = { calls: 5, windowMs: 5000 };

/** Discord's HTTP side: the token, faults and rate limits around the endpoints, and the file host. */
export class RestApi {
  readonly #world: World;
  readonly #endpoints: ReturnType<typeof endpoints>;
  readonly routes: ScriptedRoutes = new ScriptedRoutes();
  readonly #buckets = new Map<string, { left: number; readonly resetsAt: number }>();

  constructor(world: World, gateway: Gateway) {
    this.#world = world;
    this.#endpoints = endpoints(world, gateway);
  }

  async handle(incoming: IncomingMessage, raw: Buffer, response: ServerResponse): Promise<void> {
    const url = new URL(incoming.url ?? "", this.#world.url);
    if (url.pathname.startsWith("/attachments/")) return this.#download(incoming, url, response);
    const path = url.pathname.replace(`${API_PATH}/v10`, "");
    const route = `${incoming.method} ${path.replace(/\/\d+/g, "/:id").replace(/[^/]+(?=\/callback$)/, ":token")}`;
    try {
      this.#checkCaller(incoming, route);
      const request = { ids: path.match(/(?<=\/)\d+/g) ?? [], ...(await readBody(incoming, url, raw)) };
      if (this.#world.options.logCalls !== false) this.routes.log.push({ route, body: request.body });
      const fault = route === SEND || route === HISTORY ? this.#takeFault(route) : undefined;
      if (fault?.kind === "silence") return;
      const answer = this.#answer(route, request, fault);
      if (answer) respond(response, answer);
      else response.destroy();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.violation) this.#world.record.addViolation(`${route}: ${error.message}`);
      sendJson(response, error.status, { code: error.code, message: error.message });
    }
  }

  /** A refusal strikes only sends: history that is refused for good is lost to any client. */
  #takeFault(route: string): Fault | undefined {
    const fault = this.#world.faults.take(route === SEND ? "send" : "receive");
    return fault?.kind === "refusal" && route === HISTORY ? { kind: "server-error" } : fault;
  }

  #checkCaller({ headers }: IncomingMessage, route: string): void {
    if (!this.#endpoints[route]) throw new Refusal(404, 0, "404: Not Found", true);
    if (!headers["user-agent"]?.startsWith("DiscordBot (")) throw new Refusal(403, 40333, "Bad agent", true);
    if (route.endsWith("/callback")) return;
    if (headers.authorization !== `Bot ${TOKEN}` || this.#world.revoked) {
      throw new Refusal(401, 0, "401: Unauthorized");
    }
  }

  /** Undefined cuts the connection. */
  #answer(route: string, request: Request, fault: Fault | undefined): Answer | undefined {
    const scripted = this.routes.take(route);
    if (scripted) return scripted;
    if (fault?.kind === "reset") return undefined;
    if (fault?.kind === "rate-limit") return rateLimited(fault.seconds);
    if (fault?.kind === "server-error") return [{ code: 0, message: "500: Internal Server Error" }, 500];
    if (fault?.kind === "refusal")
      throw new Refusal(400, 200000, "Message was blocked by automatic moderation");

    const bucket =
      route === SEND && this.#world.options.rateLimits ? this.#spend(`${request.ids[0]}`) : undefined;
    if (bucket && bucket.left < 0) {
      this.#world.record.addViolation("a message was sent although its bucket was empty");
      return rateLimited(bucket.seconds);
    }
    const body = this.#endpoints[route]?.(request);
    const headers = bucket && {
      "x-ratelimit-bucket": "messages",
      "x-ratelimit-limit": String(BUCKET.calls),
      "x-ratelimit-remaining": String(bucket.left),
      "x-ratelimit-reset-after": String(bucket.seconds),
    };
    return fault?.kind === "lost-response" ? undefined : [body, 200, headers];
  }

  #spend(channelId: string): { left: number; seconds: number } {
    const now = this.#world.now();
    const last = this.#buckets.get(channelId);
    const bucket =
      last && now < last.resetsAt ? last : { left: BUCKET.calls, resetsAt: now + BUCKET.windowMs };
    this.#buckets.set(channelId, bucket);
    return { left: --bucket.left, seconds: (bucket.resetsAt - now) / 1000 };
  }

  #download({ headers }: IncomingMessage, url: URL, response: ServerResponse): void {
    const { attachments, record } = this.#world;
    if (headers.authorization) record.addViolation("the bot's token was sent to the file host");
    const attachment = attachments.get(url.pathname.split("/")[2] ?? "");
    const isFresh = Number.parseInt(url.searchParams.get("ex") ?? "", 16) * 1000 > this.#world.now();
    if (attachment && isFresh) {
      record.countDownload();
      response.end(attachment.content);
    } else response.writeHead(404).end("This content is no longer available.");
  }
}

function rateLimited(seconds: number): Answer {
  const headers = { "retry-after": String(Math.ceil(seconds)), "x-ratelimit-scope": "user" };
  return [{ message: "You are being rate limited.", retry_after: seconds, global: false }, 429, headers];
}

function respond(response: ServerResponse, [body, status = 200, headers]: Answer): void {
  if (body === undefined) response.writeHead(204).end();
  else if (typeof body === "string") response.writeHead(status, headers).end(body);
  else sendJson(response, status, body, headers);
}

async function readBody(incoming: IncomingMessage, url: URL, raw: Buffer): Promise<Omit<Request, "ids">> {
  const type = incoming.headers["content-type"] ?? "";
  if (raw.length === 0) return { body: Object.fromEntries(url.searchParams), uploads: [] };
  try {
    if (type.startsWith("application/json")) return { body: JSON.parse(String(raw)), uploads: [] };
    const form = await new Response(new Uint8Array(raw), { headers: { "content-type": type } }).formData();
    const uploads: Upload[] = [];
    for (const [key, file] of form) {
      if (typeof file === "string" || key !== `files[${uploads.length}]`) continue;
      uploads.push({ name: file.name, content: new Uint8Array(await file.arrayBuffer()) });
    }
    return { body: JSON.parse(String(form.get("payload_json") ?? "{}")) as Fields, uploads };
  } catch {
    throw new Refusal(400, 50109, "The request body is neither JSON nor a form.", true);
  }
}
