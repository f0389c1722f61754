import { once } from "node:events";
import * as http from "node:http";
import { createServer as createHttp2Server } from "node:http2";
import * as https from "node:https";
import { Duplex, pipeline } from "node:stream";
import { type SecureContext, TLSSocket } from "node:tls";
import { errorMessage } from "@coffer/agent-registry";
import { HttpClient } from "@coffer/http";
import type { Environment } from "../../process/environment.ts";
import { reach } from "../../sandbox/outbound.ts";
import type { ModelKeys } from "./model-keys.ts";

/** Past this much in flight, new connections are refused. It allows for hundreds of downloads at once. */
const SESSION_MEMORY_MB = 256;

const ESTABLISHED = "HTTP/1.1 200 Connection Established\r\n\r\n";

/** What a sandbox's proxy lets through. */
export interface ProxyRules {
  /** Names the operator's own proxy, if there is one. */
  readonly environment: Environment;
  readonly keys: ModelKeys;
  /** Lets the proxy read requests to the origins that get a key. The sandbox trusts its certificate. */
  readonly identity: SecureContext | undefined;
  /** The authorities that those origins are checked against, where Node's own will not do. */
  readonly authorities: string[] | undefined;
  admits(target: URL): Promise<boolean>;
  /** Takes the requests that are for Coffer itself. */
  serve(request: http.IncomingMessage, response: http.ServerResponse): Promise<void>;
}

/**
 * Serves a sandbox's only way out, an HTTP proxy, until `line` closes. The sandbox cannot open a socket to the
 * outside, so each of its connections arrives as an HTTP/2 stream on that one pipe.
 */
export function serveProxy(line: Duplex, rules: ProxyRules): void {
  const client = new HttpClient({ environment: rules.environment });
  const sockets = new Set<Duplex>();
  /** The tunnels that end here, each with the origin that its client takes it for. */
  const opened = new WeakMap<Duplex, string>();
  // A request may wait for the owner, and an answer for the model.
  const server = http.createServer({ requestTimeout: 0, keepAliveTimeout: 0 });

  async function forward(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const { url = "", method, socket } = request;
    const origin = opened.get(socket);
    if (!origin && url.startsWith("/")) return rules.serve(request, response);
    const target = new URL(origin ? `${origin}/${url.replace(/^\//, "")}` : url);
    // The relay in the sandbox chooses a route for each connection, so one must not serve two hosts.
    if (!origin) response.shouldKeepAlive = false;
    if (!(await rules.admits(target))) return void response.writeHead(403).end(refusal(target));

    const headers = { ...rules.keys.fill(target.origin, endToEnd(request.headers)), host: target.host };
    const options = { method, headers, agent: await client.agent(target), ca: rules.authorities };
    const upstream = (target.protocol === "https:" ? https : http).request(target, options);
    upstream.on("error", () => {});
    response.once("close", () => upstream.destroy());
    request.pipe(upstream);
    const [answer] = (await once(upstream, "response")) as [http.IncomingMessage];
    response.writeHead(answer.statusCode ?? 502, endToEnd(answer.headers)).flushHeaders();
    pipeline(answer, response, () => {});
  }

  async function tunnel({ url = "" }: http.IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    socket.unshift(head);
    const [plain, secure] = [new URL(`http://${url}`), new URL(`https://${url}`)];
    const keyed = [secure, plain].find(({ origin }) => rules.keys.origins.includes(origin));
    if (keyed) {
      socket.write(ESTABLISHED);
      const inner =
        keyed === plain ? socket : new TLSSocket(socket, { isServer: true, secureContext: rules.identity });
      opened.set(inner, keyed.origin);
      server.emit("connection", inner);
    } else if (await rules.admits(secure)) {
      const upstream = await reach(secure, rules.environment);
      socket.write(ESTABLISHED);
      pipeline(socket, upstream, socket, () => upstream.destroy());
    } else {
      socket.end(`HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n${refusal(secure)}`);
    }
  }

  server.on("connection", (socket) => {
    if (sockets.has(socket)) return;
    sockets.add(socket);
    socket.on("error", () => socket.destroy()).once("close", () => sockets.delete(socket));
  });
  server.on("request", (request, response) => {
    forward(request, response).catch((error) => {
      if (response.headersSent) response.destroy();
      else response.writeHead(502).end(`${errorMessage(error)}\n`);
    });
  });
  server.on("connect", (request, socket, head) => {
    tunnel(request, socket, head).catch(() => socket.end("HTTP/1.1 502 Bad Gateway\r\n\r\n"));
  });
  const streams = new Map<number | undefined, Duplex>();
  createHttp2Server({ maxSessionMemory: SESSION_MEMORY_MB })
    .on("stream", (stream, { abandon }) => {
      stream.on("error", () => {});
      if (stream.closed) return;
      stream.respond({}, { endStream: abandon !== undefined });
      if (abandon) return void streams.get(Number(abandon))?.destroy();
      const { id } = stream;
      streams.set(
        id,
        stream.once("close", () => streams.delete(id)),
      );
      // Hides what is particular to HTTP/2, which the server would take for a socket's own members.
      server.emit("connection", Duplex.from({ readable: stream, writable: stream }));
    })
    .emit("connection", line);
  line.once("close", () => {
    for (const socket of sockets) socket.destroy();
  });
}

function endToEnd(headers: http.IncomingHttpHeaders): http.IncomingHttpHeaders {
  const kept = Object.entries(headers).filter(([name]) => !/^(connection|keep-alive|proxy-.*)$/.test(name));
  return Object.fromEntries(kept);
}

function refusal({ hostname }: URL): string {
  return `The owner did not allow the sandbox to connect to ${hostname}.\n`;
}
