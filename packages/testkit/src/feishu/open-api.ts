import type { IncomingMessage, ServerResponse } from "node:http";
import type { Fault } from "../chat-platform.ts";
import { sendJson } from "../simulation/loopback-server.ts";
import { type Answer, ScriptedRoutes } from "../simulation/scripted-routes.ts";
import { endpoints } from "./endpoints.ts";
import type { LongConnection } from "./long-connection.ts";
import { APP_ID, APP_SECRET, type Fields, newId, Refusal, type Tenant, violation } from "./tenant.ts";

const ID = /(?<=\/)(om|img|file)_[\w-]+/g;
const SENDS = /^POST \/im\/v1\/messages/;
const TOKEN_LIFE_S = 7200;

/** Feishu's HTTP side: credentials, scopes and faults around the endpoints. */
export class OpenApi {
  readonly #tenant: Tenant;
  readonly #connection: LongConnection;
  readonly #endpoints: ReturnType<typeof endpoints>;
  readonly routes: ScriptedRoutes = new ScriptedRoutes();
  /** When each access token expires. */
  readonly #tokens = new Map<string, number>();

  constructor(tenant: Tenant, connection: LongConnection) {
    this.#tenant = tenant;
    this.#connection = connection;
    this.#endpoints = endpoints(tenant);
  }

  async handle(incoming: IncomingMessage, raw: Buffer, response: ServerResponse): Promise<void> {
    const { url: root, options, faults, record } = this.#tenant;
    const url = new URL(incoming.url ?? "", root);
    const route = `${incoming.method} ${url.pathname.replace(/^\/open-apis/, "").replace(ID, ":id")}`;
    try {
      const body = { ...Object.fromEntries(url.searchParams), ...(await readBody(incoming, raw)) };
      if (options.logCalls !== false) this.routes.log.push({ route, body });
      const fault = SENDS.test(route) ? faults.take("send") : undefined;
      if (fault?.kind === "silence") return;
      if (fault?.kind === "reset") return void response.destroy();
      const [answer, status = 200, headers] = this.routes.take(route) ??
        answerTo(fault) ?? [this.#answer(route, body, url, incoming)];
      if (fault?.kind === "lost-response") response.destroy();
      else if (typeof answer === "string" || answer instanceof Uint8Array)
        response.writeHead(status, headers).end(answer);
      else sendJson(response, status, answer, headers);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.violation) record.addViolation(`${route}: ${error.message}`);
      sendJson(response, error.status, { code: error.code, msg: error.message });
    }
  }

  #answer(route: string, body: Fields, { pathname }: URL, { headers }: IncomingMessage): Fields | Uint8Array {
    const tenant = this.#tenant;
    const isApp = (id: unknown, secret: unknown): boolean =>
      id === APP_ID && secret === APP_SECRET && !tenant.revoked;
    // Both refuse wrong credentials under HTTP 200.
    if (pathname === "/callback/ws/endpoint") {
      if (isApp(body.AppID, body.AppSecret)) return this.#connection.endpoint();
      return { code: 1000040345, msg: "app_id or app_secret is invalid", data: {} };
    }
    if (pathname === "/open-apis/auth/v3/tenant_access_token/internal") {
      if (!isApp(body.app_id, body.app_secret)) return { code: 10014, msg: "app secret invalid" };
      const token = newId("t-");
      this.#tokens.set(`Bearer ${token}`, tenant.now() + TOKEN_LIFE_S * 1000);
      return { code: 0, msg: "ok", tenant_access_token: token, expire: TOKEN_LIFE_S };
    }

    const endpoint = pathname.startsWith("/open-apis/") && this.#endpoints[route];
    if (!endpoint) throw new Refusal(404, "404 page not found", { status: 404, violation: true });
    if (!headers.authorization) throw violation(99991661, "Missing access token for authorization.");
    if (tenant.revoked || (this.#tokens.get(headers.authorization) ?? 0) <= tenant.now())
      throw new Refusal(99991663, "Invalid access token for authorization.");
    if (endpoint.scopes && !tenant.hasScope(...endpoint.scopes)) {
      const scopes = endpoint.scopes.join(", ");
      throw new Refusal(99991672, `Access denied. One of the following scopes is required: [${scopes}].`);
    }
    const answer = endpoint.handle(body, pathname.match(ID) ?? []);
    return answer instanceof Uint8Array ? answer : { code: 0, msg: "success", ...answer };
  }
}

function answerTo(fault: Fault | undefined): Answer | undefined {
  if (fault?.kind === "server-error") return [{ code: 2200, msg: "Internal Error" }, 500];
  if (fault?.kind === "refusal") return [{ code: 230028, msg: "The messages do NOT pass the audit." }, 400];
  if (fault?.kind !== "rate-limit") return undefined;
  const headers = { "x-ogw-ratelimit-limit": "50", "x-ogw-ratelimit-reset": String(fault.seconds) };
  return [{ code: 99991400, msg: "request trigger frequency limit" }, 429, headers];
}

async function readBody({ headers }: IncomingMessage, raw: Buffer): Promise<Fields> {
  const type = headers["content-type"] ?? "";
  try {
    if (raw.length === 0) return {};
    if (type.startsWith("application/json")) return JSON.parse(String(raw));
    const fields: Fields = {};
    const form = await new Response(new Uint8Array(raw), { headers: { "content-type": type } }).formData();
    for (const [key, value] of form) {
      fields[key] = typeof value === "string" ? value : new Uint8Array(await value.arrayBuffer());
    }
    return fields;
  } catch {
    throw violation(9499, "The request body is neither JSON nor a form.");
  }
}
