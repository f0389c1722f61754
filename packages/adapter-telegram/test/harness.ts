import { once } from "node:events";
import { createServer } from "node:http";
import { silentLogger } from "@coffer/channel-core";
import { memoryState } from "@coffer/testkit";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { expect, onTestFinished } from "vitest";
import { telegram } from "../src/index.ts";

export const owner = { id: "4242", name: "Owner" };
export const stranger = { id: "9001", name: "Stranger" };
export const ownerChat = { chatId: owner.id, chatKind: "private" };

/** A host that keeps what it is told. */
export function recordingHost() {
  const host = {
    envelopes: [],
    moves: [],
    warnings: [],
    connections: 0,
    paired: [],
    pairedChats: async () => host.paired,
    state: memoryState(),
    store: async (_envelope) => "taken",
    receive(envelope) {
      host.envelopes.push(envelope);
      return host.store(envelope);
    },
    chatMoved: async (from, to) => void host.moves.push([from, to]),
    connected: () => void host.connections++,
    logger: { ...silentLogger, warn: (fields, message) => host.warnings.push({ fields, message }) },
  };
  return host;
}

/** A simulator and an adapter for it, both ended with the test. */
export async function setUp({ simulator = {}, options = {} } = {}) {
  const platform = await startTelegramSimulator(simulator);
  platform.openChat(owner);
  const adapter = telegram({ token: platform.token, apiRoot: platform.apiRoot, ...options });
  const host = recordingHost();
  const ending = new AbortController();
  const { signal } = ending;
  onTestFinished(() => {
    ending.abort();
    return platform.close();
  });

  /** One call of `listen`. Resolves with what it throws. */
  const listen = (until = signal) => adapter.listen(host, until).catch((error) => error);
  /** The envelopes that came of `act`, which returns the id of the last thing that it sent. */
  async function heard(act) {
    const from = host.envelopes.length;
    const id = act();
    await expect.poll(() => platform.acknowledged(id)).toBe(true);
    return host.envelopes.slice(from);
  }
  /** A call from another program that has the token. */
  async function callAsRival(method, parameters = {}) {
    const url = `${platform.apiRoot}/bot${platform.token}/${method}`;
    return (await fetch(url, { method: "POST", body: new URLSearchParams(parameters) })).json();
  }
  return { platform, adapter, host, signal, listen, heard, callAsRival };
}

/** The same, already listening. */
export async function listening(settings = {}) {
  const context = await setUp(settings);
  context.listen();
  return context;
}

/** The header of a PNG, padded to a size. */
export function png(width, height, bytes = 64) {
  const content = Buffer.alloc(bytes);
  content.write("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1");
  content.writeUInt32BE(width, 16);
  content.writeUInt32BE(height, 20);
  return content;
}

/** A server on loopback, for the length of the test. */
export async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}
