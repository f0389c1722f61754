import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { webChat } from "@coffer/adapter-web";
import { createSwitchboard, memoryStore, silentLogger } from "@coffer/channel-core";
import { serve } from "@hono/node-server";
import { expect, onTestFinished } from "vitest";
import { z } from "zod";
import { createAdminClient } from "../src/client/index.ts";
import { createAdminApi } from "../src/index.ts";

export const TOKEN = "the-admin-token";
export const bearer = (token = TOKEN) => ({ authorization: `Bearer ${token}` });

const echo = {
  async *run({ prompt, owner }) {
    yield { type: "tool-start", id: "1", name: "Read", detail: "notes.md" };
    const allowed = prompt !== "ask" || (await owner.approve({ tool: "Bash", detail: "make" }));
    yield { type: "usage", inputTokens: 100, outputTokens: 20, model: "small" };
    yield { type: "text", text: allowed ? `**${prompt}**` : "denied" };
  },
};

export async function temporaryDirectory() {
  const directory = await mkdtemp(join(tmpdir(), "coffer-admin-"));
  onTestFinished(() => rm(directory, { recursive: true, force: true }));
  return directory;
}

/** The API on a loopback port, over a real switchboard. A second web chat is the platform of `home`. */
export async function startApi({ store = memoryStore(), start = true, agents = { echo }, ...options } = {}) {
  const home = webChat({ chatId: "4242", senderId: "4242", chatKind: "private" });
  const chat = webChat();
  const workspace = await temporaryDirectory();
  const switchboard = createSwitchboard({
    store,
    workspace,
    agents,
    channels: { home: { adapter: home }, console: { adapter: chat } },
  });
  const logged = [];
  const logger = { ...silentLogger, error: (fields) => logged.push(fields.cause) };
  const app = createAdminApi({
    switchboard,
    audit: store.audit,
    database: store,
    token: TOKEN,
    webChat: chat,
    logger,
    ...options,
  });
  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 });
  await once(server, "listening");
  onTestFinished(async () => {
    server.closeAllConnections();
    server.close();
    await switchboard.stop();
  });
  if (start) {
    await switchboard.start();
    await expect.poll(() => switchboard.health().map(({ state }) => state)).toEqual(["running", "running"]);
  }

  const url = `http://127.0.0.1:${server.address().port}`;
  const description = await (await app.request("/api/openapi.json", { headers: bearer() })).json();
  const client = createAdminClient({
    url,
    token: TOKEN,
    fetch: (request) => describedFetch(description, request),
  });
  const heard = () => home.read().messages.flatMap(({ from, text }) => (from === "bot" ? [text.text] : []));
  const summaries = () => heard().filter((text) => text.startsWith("✅ done")).length;
  return {
    app,
    url,
    client,
    description,
    switchboard,
    workspace,
    home,
    heard,
    logged,
    call: (path, init = {}) => fetch(url + path, { ...init, headers: { ...bearer(), ...init.headers } }),
    /** Has the owner of `home` take a turn for each prompt. */
    async converse(...prompts) {
      await switchboard.admit("home", home.owner);
      for (const prompt of prompts) {
        const before = summaries();
        await home.say(prompt);
        await expect.poll(summaries).toBe(before + 1);
      }
    },
  };
}

/** Holds every whole JSON answer that a test gets to the OpenAPI description. */
async function describedFetch(description, request) {
  const response = await fetch(request);
  if (!response.ok || response.headers.get("content-type") !== "application/json") return response;
  const { pathname } = new URL(request.url);
  const [, operations] = Object.entries(description.paths).find(([path]) =>
    new RegExp(`^${path.replace(/\{\w+\}/g, "[^/]+")}$`).test(pathname),
  );
  const { schema } = operations[request.method.toLowerCase()].responses[200].content["application/json"];
  z.fromJSONSchema(schema).parse(await response.clone().json());
  return response;
}

/** A refusal's status and code. */
export async function refusal(answer) {
  const response = await answer;
  return [response.status, (await response.json()).error?.code];
}

export async function collect(download) {
  const chunks = [];
  for await (const chunk of await download) chunks.push(chunk);
  return Buffer.concat(chunks);
}
