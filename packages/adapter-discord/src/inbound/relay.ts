import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, request as plainRequest } from "node:http";
import { request as secureRequest } from "node:https";
import type { AddressInfo } from "node:net";
import type { HttpClient } from "@coffer/http";

/** A private address on loopback that leads to one WebSocket. */
export interface Relay {
  readonly url: string;
  /** Cuts the connection with no closing frame, which leaves its session open to a resume. */
  cut(): void;
}

/**
 * The library opens its socket by itself, and takes neither a proxy nor a way to end a dead connection.
 * Through this, it connects as Coffer's other calls do. The port closes once the library has connected.
 */
export async function openRelay(
  http: HttpClient,
  to: string,
  onError: (error: Error) => void,
): Promise<Relay> {
  const target = new URL(to.replace(/^ws/, "http"));
  const agent = await http.agent(to);
  const path = `/${randomUUID()}`;
  const open = new Set<{ destroy(): void }>([agent]);
  const server = createServer((_request, response) => response.destroy());
  const cut = (): void => {
    server.close().closeAllConnections();
    for (const end of open) end.destroy();
  };
  const fail = (error: Error): void => {
    onError(error);
    cut();
  };

  server.on("upgrade", ({ url = "", headers }, near) => {
    if (!url.startsWith(`${path}?`)) return void near.destroy();
    server.close();
    target.search = url.slice(path.length);
    const request = target.protocol === "https:" ? secureRequest : plainRequest;
    const upgrade = request(target, { agent, headers: { ...headers, host: target.host } });
    open.add(near.on("error", fail)).add(upgrade.on("error", fail));
    upgrade.on("response", ({ statusCode }) => fail(new Error(`HTTP ${statusCode}`)));
    upgrade.on("upgrade", (response, far, firstBytes) => {
      open.add(far.on("error", fail));
      const lines = Object.entries(response.headers).map(([name, value]) => `${name}: ${value}\r\n`);
      near.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join("")}\r\n`);
      near.write(firstBytes);
      far.setNoDelay().pipe(near).pipe(far);
    });
    upgrade.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}${path}`, cut };
}
