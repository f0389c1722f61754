import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

const token = "service-token-1";

/** A service on a loopback port. It repeats a prompt, unless that is `recall`, `fail` or `hang`. */
export async function startService() {
  let unanswered = 0;
  const server = createServer(async (request, response) => {
    unanswered++;
    response.on("close", () => unanswered--);
    const { prompt, history } = (await json(request)) as { prompt: string; history: { prompt: string }[] };
    if (request.headers.authorization !== `Bearer ${token}`) response.writeHead(401).end("wrong token");
    else if (prompt === "fail") response.writeHead(500).end("out of order");
    else if (prompt !== "hang") {
      const reply = prompt === "recall" ? history.map((turn) => turn.prompt).join(", ") : prompt;
      response.end(JSON.stringify({ reply }));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    options: { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, token },
    unanswered: () => unanswered,
    close: () => server.close().closeAllConnections(),
  };
}
