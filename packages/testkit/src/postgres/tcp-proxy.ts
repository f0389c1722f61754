import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** A network between a client and a server, on loopback, that can be made to misbehave. */
export interface TcpProxy {
  /** The target's URL, with the proxy's address in it. */
  readonly url: string;
  /** How often a server has answered after its client wrote, over all connections. */
  readonly roundTrips: number;
  /** How many connections are open. */
  readonly connections: number;
  /** Ends every open connection. New ones are accepted. */
  cut(): void;
  /** Ends every open connection, and each new one until `heal`. */
  refuse(): void;
  /** Holds back all bytes and hang-ups until `heal`, both ways or one way, and tells neither side. */
  blackHole(only?: "requests" | "responses"): void;
  /** Adds this much to each round trip, half each way. Zero turns it off. */
  delay(milliseconds: number): void;
  /** Ends `refuse` and `blackHole`. What was held back is delivered. */
  heal(): void;
  close(): Promise<void>;
}

type Direction = "requests" | "responses";

/** Starts a proxy in front of the host and port of a URL, such as a database's. */
export async function startTcpProxy(target: string): Promise<TcpProxy> {
  const url = new URL(target);
  const destination = { host: url.hostname, port: Number(url.port || 5432) };
  const links = new Set<{ readonly sockets: readonly Socket[]; readonly flush: () => void }>();
  let blocked: readonly Direction[] = [];
  let refusing = false;
  let delayMs = 0;
  let roundTrips = 0;

  /** Passes one direction on, in order. Returns what delivers its backlog. */
  function relay(direction: Direction, from: Socket, to: Socket, onDelivery: () => void): () => void {
    const backlog: { readonly due: number; readonly chunk?: Buffer }[] = [];
    let timer: NodeJS.Timeout | undefined;
    const flush = (): void => {
      clearTimeout(timer);
      for (let next = backlog[0]; next && !blocked.includes(direction); next = backlog[0]) {
        const wait = next.due - performance.now();
        if (wait > 0) {
          timer = setTimeout(flush, wait).unref();
          return;
        }
        backlog.shift();
        if (next.chunk) {
          onDelivery();
          to.write(next.chunk);
        } else {
          to.destroySoon();
        }
      }
    };
    const enqueue = (chunk?: Buffer): void => {
      backlog.push({ due: performance.now() + delayMs / 2, chunk });
      flush();
    };
    from.on("data", enqueue);
    from.on("close", () => enqueue());
    // The close that follows an error is what gets passed on.
    from.on("error", () => {});
    return flush;
  }

  const server = createServer({ noDelay: true }, (client) => {
    if (refusing) return void client.destroy();
    const upstream = connect({ ...destination, noDelay: true });
    let asked = false;
    const flushRequests = relay("requests", client, upstream, () => {
      asked = true;
    });
    const flushResponses = relay("responses", upstream, client, () => {
      if (asked) roundTrips++;
      asked = false;
    });
    const link = {
      sockets: [client, upstream],
      flush(): void {
        flushRequests();
        flushResponses();
      },
    };
    links.add(link);
    for (const socket of link.sockets) {
      socket.on("close", () => client.destroyed && upstream.destroyed && links.delete(link));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

  function cut(): void {
    for (const link of links) for (const socket of link.sockets) socket.destroy();
  }

  return {
    url: url.href,
    get roundTrips() {
      return roundTrips;
    },
    get connections() {
      return links.size;
    },
    cut,
    refuse() {
      refusing = true;
      cut();
    },
    blackHole(only) {
      blocked = only ? [only] : ["requests", "responses"];
    },
    delay(milliseconds) {
      delayMs = milliseconds;
    },
    heal() {
      refusing = false;
      blocked = [];
      for (const link of links) link.flush();
    },
    async close() {
      cut();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
