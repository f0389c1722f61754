import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { proxyFor } from "@coffer/http";
import type { Environment } from "../process/environment.ts";

/** Node's default of 250 ms for each address fails on a slow link. */
const ATTEMPT_MS = 2_500;

/** A URL's port, whether or not it is written. */
export function portOf({ port, protocol }: URL): number {
  return Number(port || (protocol === "https:" ? 443 : 80));
}

/** A URL's host as sockets take it, with no brackets around an IPv6 address. */
export function addressOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, "");
}

/** Opens a TCP connection for a sandboxed command, through the operator's proxy if one applies to the target. */
export async function reach(target: URL, environment: Environment): Promise<Socket> {
  const proxy = proxyFor(target, { environment });
  if (proxy) return tunnelThrough(new URL(proxy), `${target.hostname}:${portOf(target)}`);
  const socket = connect({
    host: addressOf(target),
    port: portOf(target),
    allowHalfOpen: true,
    autoSelectFamilyAttemptTimeout: ATTEMPT_MS,
  });
  await once(socket, "connect");
  return socket;
}

async function tunnelThrough({ origin, protocol, username, password }: URL, path: string): Promise<Socket> {
  const { request } = await (protocol === "https:" ? import("node:https") : import("node:http"));
  const login = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64");
  const headers = { host: path, ...(username && { "proxy-authorization": `Basic ${login}` }) };
  const asking = request(origin, { method: "CONNECT", path, headers, agent: false }).end();
  const [{ statusCode }, socket, head] = await once(asking, "connect");
  if (statusCode !== 200) {
    socket.destroy();
    throw new Error(`The proxy answered ${statusCode}.`);
  }
  socket.unshift(head);
  return socket;
}
