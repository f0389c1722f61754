import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { CofferError, errorMessage } from "@coffer/agent-registry";
import { getRequestListener } from "@hono/node-server";

const LOOPBACK_FOR: Readonly<Record<string, string>> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

// Longer than proxies keep an idle connection, or a callback could go down one that is just closing, and be lost.
const KEEP_ALIVE_MS = 150_000;

// How long a request may take to arrive. A restore is read only as fast as the database loads it.
const REQUEST_MS = { admin: 12 * 3_600_000, webhooks: 300_000 };

export type Handler = Parameters<typeof getRequestListener>[0];

export interface Listener {
  /** How to reach it from this machine. */
  readonly url: string;
  close(): Promise<void>;
}

/** Opens the listener that the config has under `key`. */
export async function listen(
  key: "admin" | "webhooks",
  { host, port }: { readonly host: string; readonly port: number },
  handler: Handler,
): Promise<Listener> {
  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: REQUEST_MS[key] },
    getRequestListener(handler, { overrideGlobalObjects: false }),
  );
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new CofferError("CANNOT_LISTEN", explain(key, host, port, error));
  }
  const bound = server.address() as AddressInfo;
  const address = LOOPBACK_FOR[bound.address] ?? bound.address;
  return {
    url: `http://${address.includes(":") ? `[${address}]` : address}:${bound.port}`,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

function explain(key: string, host: string, port: number, error: unknown): string {
  switch ((error as NodeJS.ErrnoException).code) {
    case "EADDRINUSE":
      return `Port ${port} on ${host} is already in use. Stop the program that has it, or set ${key}.port in config.yaml.`;
    case "EACCES":
      return `This user may not listen on port ${port}. Set ${key}.port in config.yaml to a port above 1023.`;
    default:
      return `Cannot listen on ${host}:${port} (${errorMessage(error)}). Set ${key}.host in config.yaml to an address of this machine.`;
  }
}
