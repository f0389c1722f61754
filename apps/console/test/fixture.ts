import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { telegram } from "@coffer/adapter-telegram";
import { webChat } from "@coffer/adapter-web";
import { createAdminApi } from "@coffer/admin-api";
import { createAdminClient } from "@coffer/admin-api/client";
import { createSwitchboard } from "@coffer/channel-core";
import { serverStore } from "@coffer/state-store";
import { findChromium } from "@coffer/testkit/gateway";
import { startTestPostgres } from "@coffer/testkit/postgres";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { serve } from "@hono/node-server";
import { chromium } from "playwright-core";
import { build } from "vite";
import { afterAll, expect, onTestFinished } from "vitest";

export const TOKEN = "the-admin-token";
export const OWNER = { id: "4242", name: "Owner" };

const ONE_PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

const echo = {
  async *run({ prompt, owner, workspace }) {
    yield { type: "usage", inputTokens: 1000, outputTokens: 200 };
    if (prompt === "deploy") {
      yield { type: "tool-start", id: "1", name: "Bash", detail: "make deploy" };
      const allowed = await owner.approve({ tool: "Bash", detail: "make deploy" });
      yield { type: "text", text: allowed ? "It is deployed." : "It was denied." };
    } else if (prompt === "draw") {
      await writeFile(join(workspace, "dot.png"), ONE_PIXEL, "base64");
      yield { type: "text", text: "[[send: dot.png]]" };
    } else yield { type: "text", text: `Heard: ${prompt}` };
  },
};

const scratch = await mkdtemp(join(tmpdir(), "coffer-console-"));
const consoleFiles = join(scratch, "dist");
const [postgres, browser] = await Promise.all([
  startTestPostgres(),
  chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] }),
  build({
    root: fileURLToPath(new URL("..", import.meta.url)),
    logLevel: "warn",
    build: { outDir: consoleFiles, emptyOutDir: true },
  }),
]);
afterAll(async () => {
  await Promise.all([browser.close(), postgres.close()]);
  await rm(scratch, { recursive: true, force: true });
});

/** A switchboard on Postgres with a simulated Telegram bot, and the console in front of it. */
export async function startCoffer({ database, agents = { echo }, withBot = true } = {}) {
  database ??= await postgres.createDatabase();
  const workspace = join(scratch, "workspace");
  await mkdir(workspace, { recursive: true });
  const store = serverStore(database);
  const platform = await startTelegramSimulator();
  const home = { adapter: telegram({ token: platform.token, apiRoot: platform.apiRoot }), pacing: false };
  const chat = webChat();
  const channels = { ...(withBot && { home }), console: { adapter: chat } };
  const switchboard = createSwitchboard({ store, agents, channels, workspace });
  const api = createAdminApi({
    switchboard,
    audit: store.audit,
    database: store,
    token: TOKEN,
    webChat: chat,
    consoleFiles,
  });
  const server = serve({ fetch: api.fetch, hostname: "127.0.0.1", port: 0 });
  await Promise.all([once(server, "listening"), switchboard.start()]);
  await expect.poll(() => switchboard.health().every(({ state }) => state === "running")).toBe(true);

  let stopping: Promise<void> | undefined;
  function stop() {
    server.closeAllConnections();
    server.close();
    stopping ??= switchboard
      .stop()
      .then(() => store.close())
      .then(() => platform.close());
    return stopping;
  }
  onTestFinished(stop);

  const url = `http://127.0.0.1:${server.address().port}/`;
  const client = createAdminClient({ url, token: TOKEN });
  const link = async (to = "") =>
    `${url}#ticket=${(await client.ticket()).ticket}&to=${encodeURIComponent(to)}`;
  return {
    url,
    client,
    database,
    platform,
    switchboard,
    link,
    stop,
    open: async (to, options) => visit(await link(to), options),
    /** Has the owner take a turn on Telegram for each prompt. */
    async converse(...prompts) {
      await switchboard.admit("home", { chatId: OWNER.id, senderId: OWNER.id });
      const summaries = () => platform.messages().filter(({ text }) => text.startsWith("✅ done")).length;
      for (const prompt of prompts) {
        const before = summaries();
        platform.say(OWNER, prompt);
        await expect.poll(summaries).toBe(before + 1);
      }
    },
  };
}

/** A page in a fresh browser. The test fails on any script error, policy violation or request to elsewhere. */
export async function visit(address, options = {}) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
  );
  page.on(
    "request",
    (request) => new URL(request.url()).origin !== new URL(address).origin && faults.push(request.url()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(address);
  return page;
}

/** Waits until the text is in that part of the page. */
export function shown(locator, text) {
  return expect.poll(async () => (await locator.allInnerTexts()).join("\n")).toMatch(text);
}
