import { once } from "node:events";
import { StringDecoder } from "node:string_decoder";
import { type Client, client, type Options, xml } from "@xmpp/client";

/** A client for one connection. It never reconnects, since the core calls `listen` again. */
export function createClient(account: Options): Client {
  const connection = client({ timeout: 10_000, ...account });
  connection.reconnect.stop();
  // Errors reach whoever is waiting on the connection. One that comes later must not end the process.
  connection.on("error", () => {});
  // @xmpp/client 0.14 decodes each packet by itself, which garbles a character that straddles two.
  const decoder = new StringDecoder();
  return Object.assign(connection, {
    _onData: (packet: Buffer) => connection.parser?.write(decoder.write(packet)),
  });
}

/** Signs in, and waits for the server to echo the presence: only then does it route messages here. */
export async function goOnline(connection: Client, signal?: AbortSignal): Promise<void> {
  const lost = once(connection, "disconnect", { signal }).then(() => {
    throw new Error("The XMPP server closed the connection.");
  });
  await Promise.race([lost, connection.start().then(() => connection.sendReceive(xml("presence")))]);
}
