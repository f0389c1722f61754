import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { failureOf, plainText, silentLogger } from "@coffer/channel-core";
import { memoryState } from "@coffer/testkit";
import { startSeaTalkSimulator } from "@coffer/testkit/seatalk";
import { expect, onTestFinished } from "vitest";
import { seatalk } from "../src/index.ts";

export const owner = { id: "4242" };
export const toOwner = { chatId: owner.id, chatKind: "private" };
export const TOKEN = "/auth/app_access_token";
export const DIRECT = "/messaging/v2/single_chat";

/** A simulator, an adapter for it, and a host that keeps what it receives. All end with the test. */
export async function setUp(simulation = {}, overrides = {}) {
  const platform = await startSeaTalkSimulator({ mode: "socket", strictBytes: true, ...simulation });
  const stopping = new AbortController();
  onTestFinished(() => {
    stopping.abort();
    return platform.close();
  });
  const { signal } = stopping;
  const adapter = seatalk({ ...platform.adapterOptions, ...overrides });
  const received = [];
  const host = {
    connections: 0,
    connected: () => void host.connections++,
    receive: async (envelope) => received.push(envelope) && "taken",
    state: memoryState(),
    logger: silentLogger,
  };
  const send = (text, to = toOwner) =>
    adapter.send(to, { text: typeof text === "string" ? plainText(text) : text }, signal);
  return { platform, adapter, host, received, signal, stopping, send };
}

/** The same, on a live socket. `ended` gives what `listen` threw, and `hear` the envelopes of one message. */
export async function listening(simulation = {}) {
  const bench = await setUp(simulation);
  const ended = bench.adapter.listen(bench.host, bench.signal).catch((error) => error);
  await expect.poll(() => bench.host.connections).toBe(1);
  const hear = async (messageId) => {
    await expect.poll(() => bench.platform.acknowledged(messageId)).toBe(true);
    return bench.received.splice(0);
  };
  return { ...bench, ended, hear };
}

export async function failure(call) {
  const error = await call.then(
    () => expect.fail("the call succeeded"),
    (thrown) => thrown,
  );
  return { ...failureOf(error), message: error.message };
}

export function signed(body, secret) {
  const signature = createHash("sha256").update(body).update(secret).digest("hex");
  return new Request("http://127.0.0.1/hooks/work", { method: "POST", headers: { signature }, body });
}

/** Another host on loopback, for the length of the test. */
export async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}
