import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";

/** Answers a request whose body has been read whole. It may leave the response open. */
export type RequestHandler = (
  request: IncomingMessage,
  body: Buffer,
  response: ServerResponse,
) => void | Promise<void>;

/** An HTTP server on a loopback port. */
export interface LoopbackServer {
  /** With no slash at the end. */
  readonly url: string;
  /** For attaching a WebSocket server. */
  readonly http: Server;
  /** Destroys every open connection, upgraded ones included, and goes on listening. */
  cutConnections(): void;
  close(): Promise<void>;
}

/** Listens on a free port unless given one. A handler that throws gives a 500 that holds its stack. */
export async function startLoopbackServer(handle: RequestHandler, port = 0): Promise<LoopbackServer> {
  const sockets = new Set<Socket>();
  const http = createServer({ keepAliveTimeout: 65_000 }, (request, response) => {
    const chunks: Buffer[] = [];
    request.on("data", (chunk: Buffer) => chunks.push(chunk));
    request.on("end", async () => {
      try {
        await handle(request, Buffer.concat(chunks), response);
      } catch (error) {
        if (response.headersSent) response.destroy();
        else response.writeHead(500).end(`The simulator failed: ${(error as Error).stack}`);
      }
    });
  });
  http.on("connection", (socket) => {
    sockets.add(socket);
    socket.once("close", () => sockets.delete(socket));
  });
  // A benchmark opens a connection for each of its chats at once.
  await once(http.listen({ host: "127.0.0.1", port, backlog: 4096 }), "listening");

  const cutConnections = (): void => {
    for (const socket of sockets) socket.destroy();
  };
  return {
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}`,
    http,
    cutConnections,
    close: () =>
      new Promise((resolve) => {
        http.close(() => resolve());
        cutConnections();
      }),
  };
}

/** Ends a response with a JSON body. */
export function sendJson(
  response: ServerResponse,
  status: number,
  body: unknown,
  headers?: Readonly<Record<string, string>>,
): void {
  const json = JSON.stringify(body);
  response
    .writeHead(status, {
      "content-type": "application/json",
      "content-length": Buffer.byteLength(json),
      ...headers,
    })
    .end(json);
}
