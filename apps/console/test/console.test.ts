import pg from "pg";
import { expect } from "vitest";
import {
  button,
  expectAccessible,
  go,
  inBrowsers,
  link,
  MEMBER,
  main,
  OWNER,
  outage,
  PHONE,
  saved,
  shown,
  startCoffer,
  TOKEN,
  visit,
} from "./fixture.ts";

function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

async function query(database, text) {
  const sql = new pg.Client(database);
  await sql.connect();
  await sql.query(text).finally(() => sql.end());
}

async function confirm(page, verb, subject) {
  await button(page, `${verb} ${subject}`).click();
  await button(page.getByRole("dialog"), verb).click();
}

inBrowsers("signs in once from a link, stays signed in, and signs out", async () => {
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

  await shown(main(await visit(address, { locale: "en-US" })), "has been used or has expired");

  await button(page, "Sign out").click();
  await shown(main(page), "Sign in to Coffer");
});

inBrowsers("says on each screen what to do when there is nothing yet", async () => {
  const page = await (await startCoffer({ agents: {}, withBot: false })).open();
  for (const [screen, advice] of [
    ["Overview", "No agent can take a turn"],
    ["Chat", "No agent can answer yet"],
    ["Channels", "coffer init"],
    ["Agents", "No agent was found"],
    ["People", "Nobody can be paired yet"],
    ["Schedules", "Nothing is scheduled"],
    ["History", "No conversations yet"],
    ["Audit", "Nothing is on record yet"],
  ]) {
    await link(page.getByRole("navigation"), screen).click();
    await shown(main(page), advice);
  }
});

inBrowsers("pairs, disables and enables a channel", async () => {
  const { open, platform, client, network } = await startCoffer();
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
  await shown(home, "Paired with Owner");
  await expectAccessible(page);

  network.set("/api/channels/home/disable", outage);
  await button(home, "Disable").click();
  await shown(home.getByRole("alert"), "502");
  network.clear();
  await client.disable("home");
  await shown(home.getByRole("heading"), "disabled");
  await expect.poll(() => home.getByRole("alert").count()).toBe(0);
  await button(home, "Enable").click();
  await button(home, "Disable").click();
  await shown(home.getByRole("heading"), "disabled");
  await button(home, "Enable").click();
  await shown(home.getByRole("heading"), "running");
});

inBrowsers("shows a turn as it runs, then in the chart and its transcript", async () => {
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
  await shown(main(page), /1 tool call · 1 request.*Asked: Bash\s+allowed\s+by \S+.*make deploy/s);
  await shown(main(page), /It is deployed\..*done.*1 tool.*1\.2k tokens/s);
});

inBrowsers("shows markup from people and agents as text", async () => {
  const { open, client, platform } = await startCoffer();
  const markup = '<img src="x"><b id="planted">bold</b>';
  platform.say({ ...OWNER, name: markup }, (await client.pair("home")).code);
  await client.say(`${markup} [here](javascript:void(0)) and **really** [a link](https://example.com/)`);
  await expect.poll(() => client.turns({ state: "done" })).toHaveLength(1);
  const [{ id }] = await client.conversations();
  const page = await open();
  await shown(main(page), markup);
  for (const screen of ["channels", "people", "history", "", "chat", `history/${id}`]) {
    await go(page, screen);
    await page.reload();
    await shown(main(page), markup);
    expect(await page.locator('main img, #planted, a[href^="javascript"]').count(), screen).toBe(0);
  }
  await shown(page.locator(".bubble strong"), /^really$/);
  expect(await link(page, "a link").getAttribute("href")).toBe("https://example.com/");
});

inBrowsers("filters, pages and exports the audit log, and finds a changed record", async () => {
  const { open, client, converse, database } = await startCoffer();
  await converse("hello");
  for (let count = 0; count < 55; count++) await client.notify("home", "news");
  const page = await open("audit", { timezoneId: "Asia/Tokyo" });
  const rows = page.locator("summary");
  await shown(main(page), /The chain is intact.*58 records/s);
  await expect.poll(() => rows.count()).toBe(50);
  await link(page, "Older").click();
  await expect.poll(() => rows.count()).toBe(8);
  await link(page, "Newer").click();
  await expect.poll(() => rows.count()).toBe(50);

  await page.getByLabel("Event").selectOption("Turn started");
  await expect.poll(() => rows.allInnerTexts()).toEqual([expect.stringContaining("Owner (4242) → echo")]);
  const csv = String(await saved(() => button(page, "Export CSV").click()));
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

  await query(
    database,
    "alter table coffer.audit disable trigger user; update coffer.audit set actor = 'system' where id = 2",
  );
  await link(page, "Overview").click();
  await link(page, "Audit").click();
  await shown(main(page), /The chain is broken.*Record 2/s);
});

inBrowsers("fits a phone, follows the system's theme, and works by keyboard", async () => {
  const { open, converse, client } = await startCoffer();
  await converse(`${"long".repeat(100)}\n\`\`\`\n${"wide ".repeat(100)}\n\`\`\``);
  const [{ id }] = await client.conversations();
  const page = await open("", { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
  await shown(main(page), "longlong");
  for (const [screen, text] of [
    ["", "Latest"],
    ["channels", "Paired with"],
    ["people", "4242"],
    ["agents", "Tokens in"],
    ["history", "longlong"],
    [`history/${id}`, "Heard"],
    ["audit", "Turn ended"],
    ["chat", "Talk to"],
  ]) {
    await go(page, screen);
    await shown(main(page), text);
    expect(
      await main(page).evaluate((element) => element.scrollWidth - element.clientWidth + element.offsetWidth),
      screen,
    ).toBe(360);
  }

  const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await red()).toBeLessThan(40);
  await button(page, "Theme: system").click();
  await page.reload();
  await button(page, "Theme: light").waitFor();
  expect(await red()).toBeGreaterThan(200);

  await button(page, "Skip to content").focus();
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect.poll(() => page.title()).toBe("Channels · Coffer");
});

inBrowsers("follows its own pairing code, and lists and cancels the open ones", async () => {
  const { open, client, join } = await startCoffer();
  await join(OWNER);
  const earlier = await client.invite("home");
  const page = await open("people");
  const dialog = page.getByRole("dialog");
  await button(page, "Add an owner").click();
  await shown(dialog, "one more owner");
  await join(MEMBER, earlier);
  await shown(page.getByRole("listitem"), /Member\s+member/);
  await expectAccessible(page);
  expect(await dialog.getByLabel("Pairing code").isVisible()).toBe(true);
  await client.cancelCodes("home");
  await shown(dialog, "This code no longer works");
  await page.keyboard.press("Escape");

  const { id } = await client.pair("home");
  await shown(main(page), /Open code.*Sent by Owner, it adds that chat/s);
  await button(page, `Cancel code ${id}`).click();
  await expect.poll(() => client.codes("home")).toEqual([]);
});

inBrowsers(
  "invites a member, shows their usage, unpairs them from every chat at once, and forgets them",
  async () => {
    const { open, client, join, platform, switchboard } = await startCoffer();
    await join(OWNER);
    const page = await open("people", PHONE);
    await button(page, "Invite a member").click();
    platform.say(MEMBER, await page.getByLabel("Pairing code").innerText());
    await shown(page.getByRole("dialog"), "Paired with Member");
    await page.keyboard.press("Escape");
    await switchboard.admit("home", {
      chatId: "-100",
      chatKind: "group",
      senderId: MEMBER.id,
      role: "member",
    });
    platform.say(MEMBER, "hello");
    await shown(main(page), /Private chat 5151.*Group -100.*1\.2k of 2k tokens today/s);
    await expectAccessible(page);

    await confirm(page, "Unpair", "Member");
    await shown(main(page), "Member was unpaired in 2 chats");
    expect(await client.people("home")).toMatchObject([{ name: "Owner" }]);
    await page.getByText("No longer paired").click();
    await confirm(page, "Forget", "Member");
    await shown(main(page), "Erased 1 turn");
    expect(await client.turns()).toEqual([]);
  },
);

inBrowsers("runs, pauses and removes a schedule", async () => {
  const { open, client, join } = await startCoffer();
  await join(OWNER);
  await client.schedule("home", { when: "every weekday 9:00", prompt: "report" });
  const page = await open("schedules", PHONE);
  await shown(main(page), /report.*every weekday 9:00.*Owner.*Next run.*has not run yet/s);
  await button(page, "Run now “report”").click();
  await shown(main(page), /Last run.*done/s);
  await button(page, "Pause “report”").click();
  await shown(main(page), "paused");
  await expectAccessible(page);
  await page.getByRole("button", { name: /^Last run/ }).click();
  await shown(main(page), /Heard:.*scheduled/s);
  await page.goBack();
  await confirm(page, "Remove", "“report”");
  await shown(main(page), "Nothing is scheduled");
  expect(await client.schedules()).toEqual([]);
});

inBrowsers("puts what needs attention first, and stops a turn on record", async () => {
  const { open, client, join, platform } = await startCoffer();
  await join(OWNER);
  const page = await open("", PHONE);
  for (const prompt of ["break", "deploy", "hello"]) platform.say(OWNER, prompt);
  const attention = page.locator(".page > header + section");
  await shown(
    attention,
    /Needs attention.*deploy.*Owner.*waiting for approval of Bash.*echo failed its last turn/s,
  );
  await shown(main(page), "1 queued");
  await expectAccessible(page);
  await link(page, "Agents").click();
  await shown(
    main(page),
    /failing.*for Owner on home.*The key was refused.*1\.2\.3.*an API key.*Sandbox\s+On/s,
  );
  await expectAccessible(page);

  await link(page, "Overview").click();
  await confirm(page, "Stop", "“deploy”");
  await expect
    .poll(async () => (await client.turns()).map(({ state }) => state))
    .toEqual(["error", "interrupted", "done"]);
  expect(await client.audit({ type: "CHANNEL_TURN_STOPPED" })).toMatchObject([{ actor: "operator" }]);
  await expect.poll(() => page.getByText("Needs attention").count()).toBe(0);
});

inBrowsers("shows a failed channel and an undelivered message first", async () => {
  const { open, client, platform, switchboard } = await startCoffer();
  await switchboard.admit("home", { chatId: MEMBER.id, senderId: MEMBER.id, role: "member" });
  const page = await open("", PHONE);
  await shown(main(page), "home has no owner yet");
  await switchboard.admit("home", { chatId: OWNER.id, senderId: OWNER.id });
  platform.openChat(OWNER);
  platform.blockBot(OWNER.id);
  await client.notify("home", "news");
  const attention = page.locator(".page > header + section");
  await shown(attention, /home has a problem.*blocked the bot.*1 message undelivered on home/s);
  const undelivered = attention.getByRole("link", { name: /undelivered/ });
  expect(await undelivered.getAttribute("href")).toBe("#/history?channel=home");
  platform.revokeCredentials();
  await shown(attention, /home has failed.*token.*1 message undelivered on home/s);
  await expectAccessible(page);
  await attention.getByRole("link", { name: /home has failed/ }).click();
  await button(page, "Try again").waitFor();
});

inBrowsers("searches history, links to a turn, and pages a transcript both ways", async () => {
  const { open, client, join, converse } = await startCoffer();
  await join(OWNER);
  await converse(
    ...Array.from({ length: 52 }, (_, index) => (index === 20 ? "the Zebra (crossing)" : `note ${index}.`)),
  );
  await client.say("a later conversation");
  await converse("the last word");
  const page = await open("history", PHONE);
  const rows = page.getByRole("listitem");
  await shown(rows, /^note 0\.\s+Owner.*a later conversation/s);
  await page.getByLabel("Person").selectOption("operator");
  await shown(rows, /^a later conversation/);
  await page.getByLabel("Person").selectOption("Owner");
  await page.getByLabel("Search").fill("zebra (cross");
  await shown(page.locator("mark"), /^Zebra \(cross$/);
  await expectAccessible(page);
  await rows.getByRole("link").click();
  await shown(page.locator("article[aria-current]"), "Heard: the Zebra");
  await expectAccessible(page);

  const turns = page.getByRole("article");
  await link(page, "From the start").click();
  await shown(turns, /^note 0\./);
  await link(page, "Newer").click();
  await shown(turns, /^note 50\..*the last word/s);
  await link(page, "Older").click();
  await shown(turns, /^note 0\./);
});

inBrowsers(
  "keeps a removed agent and channel findable, exports what is typed, and finds a cut tail",
  async () => {
    const first = await startCoffer();
    await first.join(OWNER);
    await first.converse("hello");
    await first.client.say("hello");
    await expect.poll(() => first.client.turns({ state: "done" })).toHaveLength(2);
    await first.stop();
    const { open, database } = await startCoffer({ database: first.database, agents: {}, withBot: false });
    const page = await open("agents", PHONE);
    await shown(main(page), /echo\s+no longer configured/);
    await link(page, "Who drove it").click();
    await shown(main(page), /The chain is intact.*Owner \(4242\) → echo/s);
    expect(await page.getByLabel("Channel").locator("option").allInnerTexts()).toContain("home");
    await expectAccessible(page);

    const steps = await page.evaluate(() => history.length);
    await page.getByLabel("Until").fill("0002-01-05");
    await page.getByLabel("Sender").fill("4242");
    // A tap on a phone leaves the focus in the field.
    const csv = await saved(() => button(page, "Export CSV").dispatchEvent("click"));
    expect(String(csv).trim().split("\n").slice(1)).toEqual([expect.stringMatching(/echo,4242,Owner/)]);
    expect(await page.getByRole("alert").count()).toBe(0);
    expect(await page.evaluate(() => history.length)).toBe(steps);

    const buffer = await saved(() => button(page, "Save heads").click());
    await query(
      database,
      `alter table coffer.audit disable trigger user;
     delete from coffer.audit where resource = 'channel:home';
     alter table coffer.audit_heads disable trigger user;
     delete from coffer.audit_heads where resource = 'channel:home'`,
    );
    await page.reload();
    await shown(main(page), "The chain is broken");
    await confirm(page, "Forget heads", "kept in this browser");
    await shown(main(page), "The chain is intact");
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "heads.json", mimeType: "application/json", buffer });
    await shown(main(page), "The chain is broken");
  },
);
