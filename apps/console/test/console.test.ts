import { readFile } from "node:fs/promises";
import pg from "pg";
import { describe, expect, it } from "vitest";
import { OWNER, shown, startCoffer, TOKEN, visit } from "./fixture.ts";

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const link = (scope, name) => scope.getByRole("link", { name, exact: true });
const main = (page) => page.getByRole("main");

async function type(page, text) {
  await page.getByLabel("Message", { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

async function saved(page, click) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  return readFile(await download.path());
}

it("signs in once from a link, stays signed in, and signs out", async () => {
  const coffer = await startCoffer();
  const address = await coffer.link();
  const page = await visit(coffer.url);
  await shown(main(page), "coffer console");
  await page.goto(address);
  await shown(main(page), "home has no owner yet");
  expect(page.url()).toBe(`${coffer.url}#/`);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(TOKEN);
  await page.reload();
  await shown(main(page), "Overview");

  await shown(main(await visit(address)), "has been used or has expired");

  await button(page, "Sign out").click();
  await shown(main(page), "Sign in to Coffer");
});

it("says on each screen what to do when there is nothing yet", async () => {
  const page = await (await startCoffer({ agents: {}, withBot: false })).open();
  for (const [screen, advice] of [
    ["Overview", "No agent can take a turn"],
    ["Chat", "No agent can answer yet"],
    ["Channels", "coffer init"],
    ["Agents", "No agent was found"],
    ["History", "No conversations yet"],
    ["Audit", "Nothing is on record yet"],
  ]) {
    await link(page.getByRole("navigation"), screen).click();
    await shown(main(page), advice);
  }
});

it("pairs, disables, enables and unpairs a channel", async () => {
  const { open, platform, client } = await startCoffer();
  const page = await open("channels");
  const home = page.locator("section", { hasText: "home" });
  const dialog = page.getByRole("dialog");
  await button(home, "Pair").click();
  const code = await dialog.getByLabel("Pairing code").innerText();
  expect(await link(dialog, "open the chat").getAttribute("href")).toContain(code);
  expect(await dialog.getByRole("img", { name: "Pairing QR code" }).isVisible()).toBe(true);
  // Following the link hides this tab, which then hears no events.
  await setHidden(page, true);
  platform.say(OWNER, code);
  await expect.poll(() => platform.messages()).toHaveLength(1);
  await setHidden(page, false);
  await shown(dialog, "Paired with Owner");
  await page.keyboard.press("Escape");
  await shown(home, "Private chat 4242");

  await button(home, "Disable").click();
  await shown(home.getByRole("heading"), "disabled");
  await button(home, "Enable").click();
  await shown(home.getByRole("heading"), "running");

  await button(home, "Unpair Owner").click();
  await button(dialog, "Unpair").click();
  await shown(home, "Nobody is paired");
  expect((await client.status()).channels[0].peers).toEqual([]);
});

it("shows a turn as it runs, then in the chart and its transcript", async () => {
  const { open, platform, converse } = await startCoffer();
  const page = await open();
  await shown(main(page), "Nothing has run yet");
  await converse();
  platform.say(OWNER, "deploy");
  await shown(page.getByRole("listitem"), /waiting for approval of Bash.*running/s);
  const request = () => platform.messages().find(({ buttons }) => buttons.length > 0);
  await expect.poll(request).toBeDefined();
  platform.tap(OWNER, request(), request().buttons[0].label);
  await page.getByRole("img", { name: /echo: 1 turn$/ }).waitFor();
  await button(page, "Tokens").click();
  await page.getByRole("img", { name: /echo: 1,200 tokens$/ }).waitFor();
  await page.getByRole("link", { name: /deploy/ }).click();
  await shown(main(page), /It is deployed\..*done.*1 tool.*1\.2k tokens/s);
});

describe("the chat", () => {
  it("continues an unattended turn by a reply", async () => {
    const { open, client } = await startCoffer();
    const page = await open("chat");
    await client.say("/status");
    const { turn } = await client.prompt("console", "report", { wait: true });
    await shown(page.getByRole("log"), /✅ done/);
    await page.locator(".message", { hasText: "Heard: report" }).getByLabel("Reply").click();
    await page.getByLabel("Cancel the reply").waitFor();
    await type(page, "why?");
    await expect.poll(() => client.transcript(turn.conversation_id)).toMatchObject([{}, { prompt: "why?" }]);
  });

  it("takes commands, approvals and files", async () => {
    const page = await (await startCoffer()).open("chat");
    const log = page.getByRole("log");
    await page.getByLabel("Message", { exact: true }).fill("/stat");
    await page.getByRole("button", { name: /\/status/ }).click();
    await page.keyboard.press("Enter");
    await shown(log, /\/status.*echo/s);

    await type(page, "deploy");
    await log.getByRole("button", { name: /Allow$/ }).click();
    await shown(log, /It is deployed\..*✅ done/s);
    await expect.poll(() => log.getByRole("button", { name: /Allow|Deny/ }).count()).toBe(0);

    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("A note") });
    await type(page, "read this");
    await shown(log, /Heard: read this.*Attached file: .*notes\.txt/s);

    await type(page, "draw");
    await expect.poll(() => log.getByAltText("dot.png").evaluate((image) => image.naturalWidth)).toBe(1);
    const picture = await saved(page, () => log.getByRole("button", { name: /dot\.png/ }).click());
    expect(String(picture.subarray(1, 4))).toBe("PNG");
  });

  it("has a reply that came while no page was open, also after a restart", async () => {
    const first = await startCoffer();
    await first.client.say("are you there?");
    await expect.poll(async () => (await first.client.chat()).messages).toHaveLength(3);
    const page = await first.open("chat");
    await shown(page.getByRole("log"), "Heard: are you there?");
    expect(await page.getByText("Heard:").count()).toBe(1);
    await first.stop();
    await shown(main(page), "Coffer is not answering");
    const second = await startCoffer({ database: first.database });
    await shown((await second.open("chat")).getByRole("log"), "Heard: are you there?");
  });

  it("gives back a message that could not be sent", async () => {
    const { open, client, switchboard } = await startCoffer();
    await client.disable("console");
    await expect.poll(() => switchboard.health()[1].state).toBe("disabled");
    const page = await open("chat");
    await type(page, "keep these words");
    await shown(page.getByRole("alert"), "not running here");
    expect(await page.getByLabel("Message", { exact: true }).inputValue()).toBe("keep these words");
  });
});

it("shows markup from people and agents as text", async () => {
  const { open, client, platform } = await startCoffer();
  const markup = '<img src="x"><b id="planted">bold</b>';
  platform.say({ ...OWNER, name: markup }, (await client.pair("home")).code);
  await client.say(`${markup} [here](javascript:void(0)) and **really** [a link](https://example.com/)`);
  await expect.poll(() => client.turns({ state: "done" })).toHaveLength(1);
  const [{ id }] = await client.conversations();
  const page = await open();
  await shown(main(page), markup);
  for (const screen of ["channels", "history", "", "chat", `history/${id}`]) {
    await page.evaluate((path) => location.assign(`#/${path}`), screen);
    await page.reload();
    await shown(main(page), markup);
    expect(await page.locator('main img, #planted, a[href^="javascript"]').count(), screen).toBe(0);
  }
  await shown(page.locator(".bubble strong"), /^really$/);
  expect(await link(page, "a link").getAttribute("href")).toBe("https://example.com/");
});

it("filters, pages and exports the audit log, and finds a changed record", async () => {
  const { open, client, converse, database } = await startCoffer();
  await converse("hello");
  for (let count = 0; count < 55; count++) await client.notify("home", "news");
  const page = await open("audit", { timezoneId: "Asia/Tokyo" });
  const rows = page.locator("summary");
  await shown(main(page), /The chain is intact.*58 records/s);
  await expect.poll(() => rows.count()).toBe(50);
  await link(page, "Older").click();
  await expect.poll(() => rows.count()).toBe(8);

  await page.getByLabel("Event").selectOption("Turn started");
  await expect.poll(() => rows.allInnerTexts()).toEqual([expect.stringContaining("sender:4242 → echo")]);
  const csv = String(await saved(page, () => button(page, "Export CSV").click()));
  expect(csv.trim().split("\n")).toEqual([
    expect.stringMatching(/^id,at,/),
    expect.stringContaining("CHANNEL_TURN_STARTED"),
  ]);
  // A day is the browser's, as are the times in the list.
  const asked = page.waitForRequest(/until=/);
  await page.getByLabel("Since").fill("2020-01-05");
  await page.getByLabel("Until").fill("2020-01-05");
  expect(Object.fromEntries(new URL((await asked).url()).searchParams)).toMatchObject({
    since: "2020-01-04T15:00:00.000Z",
    until: "2020-01-05T15:00:00.000Z",
  });
  await shown(main(page), "No record matches");

  const sql = new pg.Client(database);
  await sql.connect();
  await sql.query(
    "alter table coffer.audit disable trigger user; update coffer.audit set actor = 'system' where id = 2",
  );
  await sql.end();
  await button(page, "Check again").click();
  await shown(main(page), /The chain is broken.*Record 2/s);
});

it("fits a phone, follows the system's theme, and works by keyboard", async () => {
  const { open, converse, client } = await startCoffer();
  await converse(`${"long".repeat(100)}\n\`\`\`\n${"wide ".repeat(100)}\n\`\`\``);
  const [{ id }] = await client.conversations();
  const page = await open("", { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
  await shown(main(page), "longlong");
  for (const [screen, text] of [
    ["", "Latest"],
    ["channels", "4242"],
    ["agents", "Tokens in"],
    ["history", "longlong"],
    [`history/${id}`, "Heard"],
    ["audit", "Turn ended"],
    ["chat", "Talk to"],
  ]) {
    await page.evaluate((path) => location.assign(`#/${path}`), screen);
    await shown(main(page), text);
    expect(await main(page).evaluate((element) => element.scrollWidth), screen).toBe(360);
  }

  const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await red()).toBeLessThan(40);
  await button(page, "Theme: system").click();
  await page.reload();
  await button(page, "Theme: light").waitFor();
  expect(await red()).toBeGreaterThan(200);

  for (const key of ["Tab", "Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect.poll(() => page.title()).toBe("Channels · Coffer");
});
