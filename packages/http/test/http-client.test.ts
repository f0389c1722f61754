import dns from "node:dns";
import { getEventListeners, once } from "node:events";
import { createServer, get } from "node:http";
import { connect } from "node:net";
import { buffer, text } from "node:stream/consumers";
import { Worker } from "node:worker_threads";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { HttpClient } from "../src/index.ts";
import { proxyFor } from "../src/proxy.ts";

const { signal } = new AbortController();

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

function client(options = {}) {
  const http = new HttpClient(options);
  onTestFinished(() => http.release());
  return http;
}

/** Each way to fetch a page's text. */
const WAYS = {
  request: async (http, url, more = {}) => String((await http.request({ url, signal, ...more })).body),
  open: async (http, url, more = {}) => text((await http.open({ url, signal, ...more })).body),
  fetch: async (http, url) => (await http.fetch(url)).text(),
  agent: async (http, url) => text((await once(get(url, { agent: await http.agent(url) }), "response"))[0]),
};

describe.each(["request", "open"])("%s", (way) => {
  const read = WAYS[way];

  test("gives an answer of any status, and leaves no listener on the signal", async () => {
    const { url } = await serve(async (request, response) =>
      response.writeHead(404).end(`${request.method} ${request.url} ${await text(request)}`),
    );
    const http = client();
    const answers = await Promise.all([read(http, `${url}/a?b`), read(http, url, { body: "é" })]);
    expect(answers).toEqual(["GET /a?b ", "POST / é"]);
    await expect.poll(() => getEventListeners(signal, "abort")).toEqual([]);
  });

  test("stops reading at the limit", async () => {
    const { url } = await serve((_, response) => response.write("x".repeat(2000)));
    await expect(read(client(), url, { maxBytes: 1000 })).rejects.toMatchObject({ kind: "too-large" });
  });

  test.each([
    ["never begins", () => {}],
    ["never ends", (_, response) => response.write("x")],
  ])("gives up on an answer that %s", async (_, handler) => {
    const { url } = await serve(handler);
    await expect(read(client(), url, { timeoutMs: 100 })).rejects.toMatchObject({ kind: "timeout" });
  });

  test("ends all of a signal's calls with it, and starts none afterwards", async () => {
    const stop = new AbortController();
    let arrived = 0;
    const { url } = await serve(() => {
      arrived++;
      if (arrived === 3) stop.abort();
    });
    const http = client();
    const call = () => read(http, url, { signal: stop.signal }).catch((error) => error.kind);
    expect([...(await Promise.all([call(), call(), call()])), await call()]).toEqual(
      Array(4).fill("cancelled"),
    );
    expect(arrived).toBe(3);
  });

  test("names a broken connection without the path", async () => {
    const { url } = await serve((request) => request.socket.destroy());
    const error = await read(client(), `${url}/secret`).catch((thrown) => thrown);
    expect(error.kind).toBe("network");
    expect(JSON.stringify(error, Object.getOwnPropertyNames(error))).not.toContain("secret");
  });
});

test("fetch sends a form, and reads an answer without a body", async () => {
  let form = new FormData();
  const { url } = await serve(async (request, response) => {
    form = await new Response(await buffer(request), { headers: request.headers }).formData();
    response.writeHead(204, { "set-cookie": ["a=1", "b=2"] }).end();
  });
  const body = new FormData();
  body.set("file", new Blob(["sound"]), "a.ogg");
  const response = await client().fetch(url, { method: "POST", body });
  expect([response.status, response.headers.getSetCookie()]).toEqual([204, ["a=1", "b=2"]]);
  expect(await form.get("file").text()).toBe("sound");
});

describe("a proxy", () => {
  test.each(Object.keys(WAYS))("carries %s, with its credentials", async (way) => {
    const origin = await serve((_, response) => response.end("hello"));
    const seen = [];
    const proxy = await serve((request, response) => {
      seen.push(request.headers["proxy-authorization"]);
      get(request.url, (answer) => answer.pipe(response));
    });
    proxy.server.on("connect", (request, socket) => {
      seen.push(request.headers["proxy-authorization"]);
      const onward = connect(origin.server.address().port, "127.0.0.1").on("error", () => {});
      socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(onward).pipe(socket);
    });
    const http = client({ proxy: proxy.url.replace("//", "//user:p%40ss@") });
    expect(await WAYS[way](http, origin.url)).toBe("hello");
    expect(seen).toEqual([`Basic ${btoa("user:p@ss")}`]);
  });

  test.each([
    ["https://api.example.com", { HTTPS_PROXY: "http://s", HTTP_PROXY: "http://p" }, "http://s"],
    ["wss://api.example.com", { https_proxy: " s:3128 " }, "http://s:3128"],
    ["https://api.example.com", { https_proxy: "", HTTP_PROXY: "http://p" }, "http://p"],
    ["http://api.example.com", { HTTPS_PROXY: "http://s" }, undefined],
    ["http://localhost:11434", { HTTP_PROXY: "http://p" }, undefined],
    ["http://[::1]", { HTTP_PROXY: "http://p" }, undefined],
    ["https://api.example.com", { HTTPS_PROXY: "http://s", NO_PROXY: "a.org, .Example.com" }, undefined],
    ["https://api.example.com", { HTTPS_PROXY: "http://s", NO_PROXY: "example.com:443" }, undefined],
    ["https://api.example.com", { HTTPS_PROXY: "http://s", NO_PROXY: "*" }, undefined],
    [
      "https://api.example.com",
      { HTTPS_PROXY: "http://s", NO_PROXY: "ample.com,example.com:80" },
      "http://s",
    ],
  ])("for %s under %j is %s", (url, environment, expected) => {
    expect(proxyFor(new URL(url), { environment })).toBe(expected);
  });
});

// A listener whose backlog is full drops the first packet, and the kernel sends it again a second later.
const SLOW_SERVER = `
  const { parentPort, workerData } = require("node:worker_threads");
  const server = require("node:http").createServer((_, response) => response.end("hello"));
  server.listen({ host: "127.0.0.1", port: 0, backlog: 1 }, () => {
    parentPort.postMessage(server.address().port);
    Atomics.wait(workerData, 0, 0);
    Atomics.wait(workerData, 1, 0, 600);
  });`;

test("connects to a host that is slow to answer, and whose IPv6 address leads nowhere", async () => {
  const gate = new Int32Array(new SharedArrayBuffer(8));
  const worker = new Worker(SLOW_SERVER, { eval: true, workerData: gate });
  onTestFinished(() => void worker.terminate());
  const [port] = await once(worker, "message");
  for (let count = 0; count < 2; count++) {
    const filler = connect(port, "127.0.0.1").on("error", () => {});
    await once(filler, "connect");
    onTestFinished(() => void filler.destroy());
  }
  const addresses = [
    { address: "127.0.0.1", family: 4 },
    { address: "::1", family: 6 },
  ];
  const lookup = vi.spyOn(dns, "lookup").mockImplementation((_host, _options, answer) => {
    Atomics.store(gate, 0, 1);
    Atomics.notify(gate, 0);
    setImmediate(answer, null, addresses);
  });
  onTestFinished(() => lookup.mockRestore());

  const url = `http://far.test:${port}`;
  const [byDefault, byClient] = await Promise.all([
    once(connect({ host: "far.test", port, autoSelectFamilyAttemptTimeout: 250 }), "connect").catch(
      (error) => error.code,
    ),
    WAYS.request(client(), url),
  ]);
  expect([byDefault, byClient]).toEqual(["ETIMEDOUT", "hello"]);
});
