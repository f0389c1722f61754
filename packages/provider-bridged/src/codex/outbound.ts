import { once } from "node:events";
import { connect, createServer, isIPv6, type Socket } from "node:net";
import type { Environment } from "../process/environment.ts";

const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;
/** Node's default of 250 ms for each address fails on a slow link. */
const ATTEMPT_MS = 2_000;

/** Opens a TCP connection, through the operator's own proxy if the environment names one for the host. */
export async function connectTo(host: string, port: number, environment: Environment): Promise<Socket> {
  const proxy = proxyFor(host, environment);
  if (!proxy) {
    const socket = connect({ host, port, autoSelectFamilyAttemptTimeout: ATTEMPT_MS });
    await once(socket, "connect");
    return socket;
  }
  const { request } = await (proxy.protocol === "https:" ? import("node:https") : import("node:http"));
  const target = `${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const login = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString("base64");
  const headers = { host: target, ...(proxy.username && { "proxy-authorization": `Basic ${login}` }) };
  const asking = request(proxy.origin, { method: "CONNECT", path: target, headers, agent: false }).end();
  const [{ statusCode }, socket, head] = await once(asking, "connect");
  if (statusCode !== 200) {
    socket.destroy();
    throw new Error(`The proxy answered ${statusCode}.`);
  }
  socket.unshift(head);
  return socket;
}

/** Whether nothing listens there, as while a command waits for its own server. It finds out without connecting. */
export async function isClosedLocalPort(host: string, port: number): Promise<boolean> {
  if (!LOOPBACK.test(host)) return false;
  for (const address of host === "localhost" ? ["127.0.0.1", "::1"] : [host]) {
    const probe = createServer();
    try {
      await once(probe.listen(port, address), "listening");
      probe.close();
    } catch (error) {
      if (/^(EADDRINUSE|EACCES)$/.test((error as NodeJS.ErrnoException).code ?? "")) return false;
    }
  }
  return true;
}

function proxyFor(host: string, environment: Environment): URL | undefined {
  const variable = (name: string) => environment[name] || environment[name.toUpperCase()];
  const address = variable("https_proxy") || variable("http_proxy");
  if (!address || LOOPBACK.test(host)) return undefined;
  const exempt = (variable("no_proxy") ?? "").toLowerCase().split(/[\s,]+/);
  const covers = (entry: string) => entry === "*" || `.${host}`.endsWith(entry.replace(/^\*?\.?/, "."));
  if (exempt.filter(Boolean).some(covers)) return undefined;
  return new URL(address.includes("://") ? address : `http://${address}`);
}
