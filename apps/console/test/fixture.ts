import { once } from "node:events";
import { mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { telegram } from "@coffer/adapter-telegram";
import { webChat } from "@coffer/adapter-web";
import { createAdminApi } from "@coffer/admin-api";
import { createAdminClient } from "@coffer/admin-api/client";
import { createSwitchboard } from "@coffer/channel-core";
import { serverStore } from "@coffer/state-store";
import { findChromium, findFirefox } from "@coffer/testkit/gateway";
import { startTestPostgres } from "@coffer/testkit/postgres";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { serve } from "@hono/node-server";
import axe from "axe-core";
import { chromium, firefox } from "playwright-core";
import { build } from "vite";
import { afterAll, expect, it, onTestFinished } from "vitest";

export const TOKEN = "the-admin-token";
export const OWNER = { id: "4242", name: "Owner" };
export const MEMBER = { id: "5151", name: "Member" };
export const PHONE = { viewport: { width: 390, height: 800 } };

const ONE_PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

const echo = {
  availability: async () => ({
    available: true,
    details: { version: "1.2.3", payer: "an API key", sandboxed: true },
  }),
  async *run({ prompt, owner, workspace }) {
    yield { type: "usage", inputTokens: 1000, outputTokens: 200 };
    if (prompt === "deploy") {
      yield { type: "tool-start", id: "1", name: "Bash", detail: "make deploy" };
      const allowed = await owner.approve({ tool: "Bash", detail: "make deploy" });
      yield { type: "text", text: allowed ? "It is deployed." : "It was denied." };
    } else if (prompt === "tidy") {
      for (const detail of ["ls", "rm -rf build"]) await owner.approve({ tool: "Bash", detail });
    } else if (prompt === "break") {
      throw new Error("The key was refused.");
    } else if (prompt === "draw") {
      await writeFile(join(workspace, "dot.png"), ONE_PIXEL, "base64");
      yield { type: "text", text: "[[send: dot.png]]" };
    } else yield { type: "text", text: `Heard: ${prompt}` };
  },
};

const scratch = await mkdtemp(join(tmpdir(), "coffer-console-"));
const consoleFiles = join(scratch, "dist");
const downloadsPath = join(scratch, "downloads");
await mkdir(downloadsPath);
const [postgres, inChromium, inFirefox] = await Promise.all([
  startTestPostgres(),
  chromium.launch({
    executablePath: findChromium(),
    downloadsPath,
    args: ["--disable-gpu", "--disable-quic"],
  }),
  // A stock Firefox, over WebDriver BiDi. Playwright 1.66 sends a command that Firefox 153 ESR lacks, hence the pin.
  firefox.launch({
    channel: "moz-firefox",
    executablePath: findFirefox(),
    downloadsPath,
    // Its colour scheme cannot be emulated for one page, so it is dark for all.
    firefoxUserPrefs: { "layout.css.prefers-color-scheme.content-override": 0 },
  }),
  build({
    root: fileURLToPath(new URL("..", import.meta.url)),
    logLevel: "warn",
    build: { outDir: consoleFiles, emptyOutDir: true },
  }),
]);
afterAll(async () => {
  await Promise.all([inChromium.close(), inFirefox.close(), postgres.close()]);
  await rm(scratch, { recursive: true, force: true });
});

let browser = inChromium;
const sharedContexts = new Map();

/** A test that runs once in each browser. */
export function inBrowsers(name, test) {
  for (const [browserName, chosen] of Object.entries({ Chromium: inChromium, Firefox: inFirefox })) {
    it(`${name} (${browserName})`, () => {
      browser = chosen;
      return test();
    });
  }
}

/** A switchboard on Postgres with a simulated Telegram bot, and the console in front of it. */
export async function startCoffer({ database, agents = { echo }, withBot = true } = {}) {
  database ??= await postgres.createDatabase();
  const workspace = join(scratch, "workspace");
  await mkdir(workspace, { recursive: true });
  const store = serverStore(database);
  const platform = await startTelegramSimulator();
  const home = {
    adapter: telegram({ token: platform.token, apiRoot: platform.apiRoot }),
    pacing: false,
    members: { dailyTokens: 2000 },
  };
  const chat = webChat({ directory: join(scratch, "chat-files") });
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
  /** Stands between the page and the API for one path, as a slow or broken network would. */
  const network = new Map();
  const fetch = (request) => {
    const forward = () => api.fetch(request);
    return network.get(new URL(request.url).pathname)?.(forward) ?? forward();
  };
  const server = serve({ fetch, hostname: "127.0.0.1", port: 0 });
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
    network,
    platform,
    switchboard,
    link,
    stop,
    open: async (to, options) => visit(await link(to), options),
    /** Pairs someone with a code, which also gives their name. */
    async join(person, issued = client.pair("home"), options = {}) {
      const count = async () => (await client.status()).channels[0].peers.length;
      const before = await count();
      platform.say(person, (await issued).code, options);
      await expect.poll(count).toBe(before + 1);
    },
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

/**
 * A page, in a browser of its own if `options` has more than a viewport. Others share one, which starts faster: each
 * test has its own port, and so its own storage. The test fails on any script error, policy violation or request to elsewhere.
 */
export async function visit(address, { viewport, ...options } = {}) {
  const isShared = Object.keys(options).length === 0;
  if (!sharedContexts.has(browser)) sharedContexts.set(browser, await browser.newContext());
  const context = isShared ? sharedContexts.get(browser) : await browser.newContext(options);
  const page = await context.newPage();
  if (viewport) await page.setViewportSize(viewport);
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
    await (isShared ? page : context).close();
    expect(faults).toEqual([]);
  });
  await page.goto(address);
  return page;
}

/** Waits until the text is in that part of the page. */
export function shown(locator, text) {
  return expect.poll(async () => (await locator.allInnerTexts()).join("\n")).toMatch(text);
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });
export const main = (page) => page.getByRole("main");
export const go = (page, path) => page.evaluate((to) => location.assign(`#/${to}`), path);
export const outage = () => new Response("Bad gateway", { status: 502 });

/** What a click downloads. It is looked for on disk, since Firefox does not report the download of a blob. */
export async function saved(click) {
  const earlier = await readdir(downloadsPath);
  await click();
  let path = "";
  async function isWhole() {
    const [name, other] = (await readdir(downloadsPath)).filter((found) => !earlier.includes(found));
    if (!name || other || /\.(part|crdownload)$/.test(name)) return false;
    path = join(downloadsPath, name);
    return (await stat(path)).size > 0;
  }
  await expect.poll(isWhole).toBe(true);
  return readFile(path);
}

/** Holds the page, in both themes, to all of axe's default rules, and to the width of its window. */
export async function expectAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${axe.source}; undefined`);
  const faults = await page.evaluate(async () => {
    const found = [];
    for (const [theme, rules] of [
      ["light", {}],
      ["dark", { runOnly: ["color-contrast"] }],
    ]) {
      document.documentElement.dataset.theme = theme;
      const { violations } = await window.axe.run({ ...rules, preload: false });
      found.push(
        ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${theme} ${id}: ${html}`)),
      );
    }
    for (const element of document.querySelectorAll("html, main, nav"))
      if (element.scrollWidth > element.clientWidth) found.push(`${element.tagName} is too wide`);
    return found;
  });
  expect(faults, page.url()).toEqual([]);
}
