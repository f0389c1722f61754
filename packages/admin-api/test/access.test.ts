import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Hono } from "hono";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createAdminClient } from "../src/client/index.ts";
import { createAdminApi } from "../src/index.ts";
import { bearer, refusal, startApi, TOKEN, temporaryDirectory } from "./fixture.ts";

async function consoleFiles() {
  const directory = await temporaryDirectory();
  await mkdir(join(directory, "assets"));
  await writeFile(join(directory, "index.html"), "<h1>Console</h1>");
  await writeFile(join(directory, "assets", "app.js"), "export {};");
  await writeFile(join(directory, "private.txt"), "not for serving");
  return directory;
}

async function signIn({ client, url }) {
  const { session } = await createAdminClient({ url }).signIn((await client.ticket()).ticket);
  return session;
}

describe("the token", () => {
  it("guards every route but the probes and the ticket exchange", async () => {
    const { app, description } = await startApi();
    const open = [];
    for (const [path, operations] of Object.entries(description.paths)) {
      for (const method of Object.keys(operations)) {
        for (const headers of [{}, bearer("wrong"), bearer(`${TOKEN}x`), { authorization: TOKEN }]) {
          const response = await app.request(path.replace(/\{\w+\}/g, "home"), {
            method: method.toUpperCase(),
            headers,
          });
          if (response.status !== 401) open.push(`${method} ${path}`);
        }
      }
    }
    expect([...new Set(open)]).toEqual(["get /healthz", "get /readyz", "post /api/session"]);
    expect(await refusal(app.request("/api/no-such-route"))).toEqual([401, "UNAUTHORIZED"]);
  });

  it("works as it is saved in a file, and with the scheme in any case", async () => {
    const { app } = await startApi({ token: ` ${TOKEN}\r\n` });
    expect((await app.request("/api/status", { headers: { authorization: `bearer ${TOKEN}` } })).status).toBe(
      200,
    );
  });

  it("cannot be empty", () => {
    expect(() => createAdminApi({ token: " \n" })).toThrow("The admin token is empty");
  });
});

describe("hosts and origins", () => {
  it("serves a browser only under localhost, an address or an allowed name", async () => {
    const api = await startApi({ consoleFiles: await consoleFiles(), allowedHosts: [" Coffer.Example "] });
    const page = (host) => api.app.request("/", { headers: { host } });
    for (const host of ["localhost:7420", "127.0.0.1", "[::1]:7420", "coffer.example:8443"]) {
      expect((await page(host)).status, host).toBe(200);
    }
    for (const host of ["other.example", "localhost.other.example", "127.0.0.1.other.example"]) {
      expect(await refusal(page(host)), host).toEqual([403, "UNKNOWN_HOST"]);
    }
    const headers = { host: "other.example", ...bearer(await signIn(api)) };
    expect(await refusal(api.app.request("/api/status", { headers }))).toEqual([403, "UNKNOWN_HOST"]);
  });

  it("answers probes, and scripts with the token, under any name", async () => {
    const { app } = await startApi();
    const host = "coffer:7420";
    expect((await app.request("/healthz", { headers: { host } })).status).toBe(200);
    expect((await app.request("/metrics", { headers: { host, ...bearer() } })).status).toBe(200);
  });

  it("refuses another origin, even with the token", async () => {
    const { app } = await startApi({ allowedHosts: ["https://coffer.example"] });
    const from = (origin) =>
      app.request("/api/status", { headers: { host: "localhost:7420", origin, ...bearer() } });
    for (const origin of [
      "https://other.example",
      "http://localhost:3000",
      "https://coffer.example:8443",
      "null",
    ]) {
      expect(await refusal(from(origin)), origin).toEqual([403, "FOREIGN_ORIGIN"]);
    }
    for (const origin of ["http://localhost:7420", "https://coffer.example"]) {
      expect((await from(origin)).status, origin).toBe(200);
    }
  });
});

describe("signing in", () => {
  it("takes a ticket once, and never as a token", async () => {
    const { client, url, call } = await startApi();
    const { ticket } = await client.ticket();
    expect((await call("/api/status", { headers: bearer(ticket) })).status).toBe(401);
    const browser = createAdminClient({ url });
    const { session } = await browser.signIn(ticket);
    expect((await call("/api/status", { headers: bearer(session) })).status).toBe(200);
    await expect(browser.signIn(ticket)).rejects.toMatchObject({ code: "INVALID_TICKET", status: 401 });
  });

  it("lets tickets and sessions expire", async () => {
    const api = await startApi();
    const session = await signIn(api);
    const { ticket, expires_at } = await api.client.ticket();
    const status = async () => (await api.call("/api/status", { headers: bearer(session) })).status;
    onTestFinished(() => void vi.useRealTimers());
    vi.setSystemTime(expires_at);
    await expect(api.client.signIn(ticket)).rejects.toMatchObject({ code: "INVALID_TICKET" });
    expect(await status()).toBe(200);
    vi.setSystemTime(Date.now() + 7 * 86_400_000);
    expect(await status()).toBe(401);
  });

  it("keeps tickets and backups from a session", async () => {
    const api = await startApi();
    const browser = createAdminClient({ url: api.url, token: await signIn(api) });
    for (const attempt of [browser.ticket, browser.backup, () => browser.restore(new Blob(["x"]))]) {
      await expect(attempt()).rejects.toMatchObject({ code: "ADMIN_TOKEN_REQUIRED", status: 403 });
    }
  });

  it("ends a session, and its event stream, on signing out", async () => {
    const api = await startApi();
    const browser = createAdminClient({ url: api.url, token: await signIn(api) });
    const events = browser.events()[Symbol.asyncIterator]();
    await events.next();
    await browser.signOut();
    await api.client.pair("home");
    expect(await events.next()).toMatchObject({ done: true });
    await expect(browser.status()).rejects.toMatchObject({ code: "UNAUTHORIZED" });
  });
});

describe("the console's files", () => {
  it("come with a strict content policy", async () => {
    const { url } = await startApi({ consoleFiles: await consoleFiles() });
    const page = await fetch(url);
    expect(await page.text()).toBe("<h1>Console</h1>");
    expect(page.headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(page.headers.get("content-security-policy")).not.toMatch(/unsafe|\*|data:/);
    expect((await fetch(`${url}/assets/app.js`)).headers.get("content-type")).toMatch(/^text\/javascript/);
  });

  it("are the page and its assets, and nothing beside them", async () => {
    const { url } = await startApi({ consoleFiles: await consoleFiles() });
    for (const path of ["/private.txt", "/assets/..%2Fprivate.txt", "/assets/missing.js"]) {
      expect(await refusal(fetch(url + path)), path).toEqual([404, "NOT_FOUND"]);
    }
  });
});

it("mounts in another app, and leaves that app's routes alone", async () => {
  const { app } = await startApi();
  const outer = new Hono().route("/coffer", app).get("/coffer/own", (context) => context.text("mine"));
  const client = createAdminClient({ url: "http://localhost/coffer", token: TOKEN, fetch: outer.fetch });
  expect((await client.pair("home")).code).toHaveLength(8);
  const own = await outer.request("http://other.example/coffer/own");
  expect([await own.text(), own.headers.get("content-security-policy")]).toEqual(["mine", null]);
});

it("repeats no secret that it is sent, in an error or in the console's chat", async () => {
  const { app, client } = await startApi({ secrets: ["bot-token-1"] });
  await expect(client.pair("bot-token-1")).rejects.toThrow("[redacted]");
  const headers = { ...bearer(), "content-type": "application/json" };
  const body = JSON.stringify({ text: `Try bot-token-1 or ${TOKEN}` });
  await app.request("/api/chat/messages", { method: "POST", headers, body });
  const { messages } = await (await app.request("/api/chat", { headers })).json();
  expect(messages).toContainEqual(
    expect.objectContaining({ from: "owner", text: "Try [redacted] or [redacted]" }),
  );
});
