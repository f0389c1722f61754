import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { readBounded } from "@coffer/agent-registry";
import type { Program } from "../process/program.ts";
import { answerMcp, type Served } from "./mcp.ts";

const MAX_REQUEST_BYTES = 1024 * 1024;

/** One session's way to its tools. The agent is told of it on its standard input, and in no file or variable. */
export interface Grant {
  readonly url: string;
  /** The value of the `Authorization` header. */
  readonly authorization: string;
  revoke(): void;
}

/** The program, set to reach the endpoint directly. The operator's proxy could not, and must not see a grant. */
export function withDirectLoopback(program: Program): Program {
  const { env } = program;
  if (!Object.keys(env).some((name) => /^(HTTPS?|ALL)_PROXY$/i.test(name))) return program;
  const add = (exempt?: string) =>
    exempt?.trim() === "*" ? "*" : [exempt, "127.0.0.1"].filter(Boolean).join(",");
  const exemptions = {
    NO_PROXY: add(env.NO_PROXY ?? env.no_proxy),
    no_proxy: add(env.no_proxy ?? env.NO_PROXY),
  };
  return { ...program, env: { ...env, ...exemptions } };
}

/** MCP over HTTP on the loopback, for agents whose own protocol cannot carry it. It listens from first use. */
export class ToolEndpoint {
  readonly #granted = new Map<string, Served>();
  #listening: Promise<Server> | undefined;

  async url(): Promise<string> {
    this.#listening ??= this.#listen();
    const { port } = (await this.#listening).address() as AddressInfo;
    return `http://127.0.0.1:${port}/mcp`;
  }

  async grant(served: Served): Promise<Grant> {
    const url = await this.url();
    const authorization = `Bearer ${randomBytes(32).toString("base64url")}`;
    this.#granted.set(authorization, served);
    return { url, authorization, revoke: () => void this.#granted.delete(authorization) };
  }

  async close(): Promise<void> {
    const listening = this.#listening;
    this.#listening = undefined;
    this.#granted.clear();
    (await listening)?.close().closeAllConnections();
  }

  async #listen(): Promise<Server> {
    const server = createServer((request, response) => {
      this.#serve(request, response).catch(() => response.writeHead(400).end());
    });
    try {
      await once(server.listen(0, "127.0.0.1").unref(), "listening");
    } catch (error) {
      this.#listening = undefined;
      throw error;
    }
    return server;
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const served = this.#granted.get(request.headers.authorization ?? "");
    // Not 401, on which an MCP client would begin an OAuth login.
    if (!served) return void response.writeHead(403).end();
    if (request.method !== "POST") return void response.writeHead(405, { allow: "POST" }).end();
    const body = await readBounded(request, MAX_REQUEST_BYTES);
    if (!body) return void response.writeHead(413).end();
    const answer = await answerMcp(served, JSON.parse(body.toString()));
    if (!answer) return void response.writeHead(202).end();
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(answer));
  }
}
