import { once } from "node:events";
import { createServer } from "node:net";

const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;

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
