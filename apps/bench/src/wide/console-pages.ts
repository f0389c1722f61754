import { findChromium } from "@coffer/testkit/gateway";
import type { CofferBot } from "../contenders/coffer.ts";
import type { Lab } from "../rig/lab.ts";

// The page's, in the one function here that runs in the browser.
declare const document: { querySelector(selector: string): unknown };

/** The way to load each console page afresh, until it shows its data. Empty without a browser. */
export async function consolePages(
  lab: Lab,
  bot: CofferBot,
  conversation: string,
): Promise<[name: string, load: () => Promise<void>][]> {
  const executablePath = findChromium();
  if (!executablePath) return [];

  const { chromium } = await import("playwright-core");
  const browser = await lab.own(
    chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] }),
  );
  const page = await browser.newPage();
  const { ticket } = (await (await bot.api("/api/tickets", {})).json()) as { ticket: string };
  await page.goto(`${bot.gateway.adminUrl}/#ticket=${ticket}`);
  await page.getByRole("navigation").first().waitFor();

  async function load(path: string): Promise<void> {
    // A change of the fragment alone would load nothing.
    await page.goto("about:blank");
    await page.goto(`${bot.gateway.adminUrl}/#/${path}`);
    await page.waitForFunction(() => document.querySelector("main:has(h1):not(:has(.loading))"));
    const problems = await page.getByRole("alert").allTextContents();
    if (problems.length > 0) throw new Error(`The console's page #/${path} says: ${problems.join(" ")}`);
  }
  const paths = {
    overview: "",
    chat: "chat",
    channels: "channels",
    people: "people",
    agents: "agents",
    schedules: "schedules",
    history: "history",
    search: "history?q=renamed",
    transcript: `history/${conversation}`,
    audit: "audit",
  };
  return Object.entries(paths).map(([name, path]) => [name, () => load(path)]);
}
