import type { IncomingMessage, ServerResponse } from "node:http";
import type { Fault } from "../chat-platform.ts";
import { sendJson } from "../simulation/loopback-server.ts";
import { METHODS, requireScope } from "./methods.ts";
import type { SlackCall, SlackSimulator } from "./simulator-types.ts";
import { APP_TOKEN, BOT_TOKEN, type Fields, Refusal, type Workspace } from "./workspace.ts";

const SCOPES = [
  ...["chat:write", "commands", "files:read", "files:write", "users:read", "im:write"],
  ...["im", "mpim", "channels", "groups"].flatMap((kind) => [`${kind}:history`, `${kind}:read`]),
];
const LOGIN_PAGE = "<!DOCTYPE html><html><title>Slack</title>Sign in to Simulated Works</html>";
const MOST_CALLS_KEPT = 1000;
/** Slack allows about one post a second in a channel, and short bursts. */
const POSTS = { calls: 10, windowMs: 10_000 };

type Canned = Parameters<SlackSimulator["answerNext"]>;

/** The Web API under `/api`, and the addresses of files. */
export class WebApi {
  readonly controls: Pick<SlackSimulator, "answerNext" | "calls"> = {
    answerNext: (...answer) => void this.#canned.push(answer),
    calls: (method) => this.#calls.filter((call) => method === undefined || call.method === method),
  };
  readonly #workspace: Workspace;
  readonly #issueSocketUrl: () => string;
  readonly #calls: SlackCall[] = [];
  readonly #canned: Canned[] = [];
  readonly #callTimes = new Map<string, number[]>();

  constructor(workspace: Workspace, issueSocketUrl: () => string) {
    this.#workspace = workspace;
    this.#issueSocketUrl = issueSocketUrl;
  }

  handle(request: IncomingMessage, body: Buffer, response: ServerResponse): void {
    const url = new URL(request.url ?? "", this.#workspace.url);
    const [, area, name = "", rest = ""] = url.pathname.split("/");
    const token = /^Bearer (.+)$/.exec(request.headers.authorization ?? "")?.[1];
    if (area === "files-pri") this.#download(name.replace(/^\w+-/, ""), token, response);
    else if (area === "upload") this.#upload(rest, body, response);
    else if (area === "api") {
      // Slack takes the token as a parameter too, and its library sends one that is given for a call both ways.
      const { token: given, ...parameters } = request.headers["content-type"]?.startsWith("application/json")
        ? JSON.parse(body.toString())
        : Object.fromEntries([...url.searchParams, ...new URLSearchParams(body.toString())]);
      this.#answer(name, parameters, token ?? given, response);
    } else response.writeHead(404).end();
  }

  #answer(method: string, parameters: Fields, token: string | undefined, response: ServerResponse): void {
    if (this.#calls.push({ method, parameters }) > MOST_CALLS_KEPT) this.#calls.shift();
    const index = this.#canned.findIndex(([name]) => name === method);
    const [canned] = index < 0 ? [] : this.#canned.splice(index, 1);
    if (canned) {
      const [, body, status = 200, headers] = canned;
      response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
      return;
    }
    try {
      this.#call(method, parameters, token, response);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { message, extra, blameless } = error;
      if (!blameless)
        this.#workspace.record.addViolation(`${method}: ${message} ${extra.errors ?? ""}`.trim());
      sendJson(response, 200, { ok: false, error: message, ...extra });
    }
  }

  #call(name: string, parameters: Fields, token: string | undefined, response: ServerResponse): void {
    const workspace = this.#workspace;
    const opensSocket = name === "apps.connections.open";
    this.#authorize(token, opensSocket ? APP_TOKEN : BOT_TOKEN);
    if (opensSocket) {
      requireScope(workspace, "connections:write");
      sendJson(response, 200, { ok: true, url: this.#issueSocketUrl() });
      return;
    }
    const method = METHODS[name];
    if (!method) throw new Refusal("unknown_method");
    if (method.scope) requireScope(workspace, method.scope);
    const fault =
      (method.sends ? workspace.faults.take("send") : undefined) ?? this.#overLimit(name, parameters);
    if (fault && fault.kind !== "lost-response") {
      spoil(fault, response);
      return;
    }
    const result = method.handle(workspace, parameters);
    const scopes = SCOPES.filter((scope) => !workspace.settings.missingScopes.includes(scope)).join();
    if (fault) response.destroy();
    else sendJson(response, 200, { ok: true, ...result }, { "x-oauth-scopes": scopes });
  }

  #authorize(token: string | undefined, wanted: string): void {
    if (token === undefined) throw new Refusal("not_authed");
    if (token !== BOT_TOKEN && token !== APP_TOKEN) throw new Refusal("invalid_auth", { blameless: true });
    if (this.#workspace.revoked) throw new Refusal("token_revoked", { blameless: true });
    if (token !== wanted) throw new Refusal("not_allowed_token_type");
  }

  #overLimit(name: string, { channel }: Fields): Fault | undefined {
    if (!this.#workspace.settings.rateLimits) return undefined;
    const isPost = name === "chat.postMessage";
    const { calls, windowMs } = isPost ? POSTS : { calls: METHODS[name]?.perMinute ?? 1, windowMs: 60_000 };
    const key = isPost ? `${name} ${channel}` : name;
    const times = this.#callTimes.get(key) ?? [];
    const waitMs = (times.at(-calls) ?? 0) + windowMs - Date.now();
    if (waitMs > 0) {
      this.#workspace.record.addViolation(`${name}: ratelimited`);
      return { kind: "rate-limit", seconds: Math.ceil(waitMs / 1000) };
    }
    this.#callTimes.set(key, [...times.slice(-calls), Date.now()]);
    return undefined;
  }

  #download(id: string, token: string | undefined, response: ServerResponse): void {
    const { files, revoked, settings, record } = this.#workspace;
    const file = files.get(id);
    if (token !== BOT_TOKEN || revoked || settings.missingScopes.includes("files:read")) {
      response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(LOGIN_PAGE);
    } else if (file?.content) {
      record.countDownload();
      response.writeHead(200, { "content-type": String(file.fields.mimetype) }).end(file.content);
    } else response.writeHead(404).end();
  }

  #upload(id: string, body: Buffer, response: ServerResponse): void {
    const file = this.#workspace.files.get(id);
    if (file?.size === body.length && !file.content) {
      file.content = body;
      response.end(`OK - ${body.length}`);
    } else {
      this.#workspace.record.addViolation("upload: not the file that was announced");
      response.writeHead(400).end();
    }
  }
}

function spoil(fault: Fault, response: ServerResponse): void {
  if (fault.kind === "refusal") throw new Refusal("restricted_action", { blameless: true });
  if (fault.kind === "reset") response.destroy();
  if (fault.kind === "server-error") sendJson(response, 500, { ok: false, error: "internal_error" });
  if (fault.kind === "rate-limit")
    sendJson(response, 429, { ok: false, error: "ratelimited" }, { "retry-after": String(fault.seconds) });
}
