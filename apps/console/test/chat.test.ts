import { expect } from "vitest";
import {
  button,
  expectAccessible,
  inBrowsers,
  main,
  outage,
  PHONE,
  saved,
  shown,
  startCoffer,
} from "./fixture.ts";

const entry = (page) => page.getByLabel("Message", { exact: true });

async function type(page, text) {
  await entry(page).fill(text);
  await page.keyboard.press("Enter");
}

/** Drops files of these names and sizes on the page. */
function drop(page, sizes) {
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, size] of files) dataTransfer.items.add(new File([new Uint8Array(size)], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  }, sizes);
}

const REPLY = `# Storage
Three **options**:

| Name | What it is good for | Cost |
|---|---|--:|
| [Postgres](https://example.com) | Several instances that share one queue of work | 1,200 |
| 嵌入式数据库 | One machine | 0 |

## Steps
3. Measure
   - [x] reads
   - [ ] writes
4. Decide

\`\`\`python
def cheapest(options):
    return min(options, key=lambda option: option.monthly_cost + option.cost_of_moving)
\`\`\`

\`\`\`diff
-old <b>line</b>
+new line
\`\`\`

---

> Prices are estimates.`;
const COMMAND = `echo ${"word ".repeat(40)}&& rm -rf build`;

inBrowsers(
  "on a phone, scrolls tables and code by themselves, but wraps a command that waits for approval",
  async () => {
    const writer = {
      async *run({ owner }) {
        await owner.approve({ tool: "Bash", detail: COMMAND });
        yield { type: "text", text: REPLY };
      },
    };
    const { open } = await startCoffer({ agents: { writer }, withBot: false });
    const page = await open("chat", { viewport: { width: 390, height: 1100 } });
    const log = page.getByRole("log");
    const scrolls = (locator) => locator.evaluate((element) => element.scrollWidth > element.clientWidth);
    await page.getByLabel("Message", { exact: true }).fill("compare");
    await page.keyboard.press("Enter");
    expect(await scrolls(log.locator("pre", { hasText: "rm -rf" }))).toBe(false);
    await log.getByRole("button", { name: /Allow$/ }).click();

    await log.getByRole("heading", { name: "Storage" }).waitFor();
    expect(await log.getByRole("columnheader").allInnerTexts()).toEqual([
      "Name",
      "What it is good for",
      "Cost",
    ]);
    expect(await log.getByRole("cell").nth(3).innerText()).toBe("嵌入式数据库");
    expect(await log.getByRole("cell").getByRole("link").getAttribute("href")).toBe("https://example.com");
    expect(await log.locator("ol[start='3'] ul > li").allInnerTexts()).toEqual(["reads", "writes"]);
    expect(await scrolls(log.getByRole("table").locator(".."))).toBe(true);
    expect(await scrolls(log.locator("pre", { hasText: "cheapest" }))).toBe(true);
    expect(await scrolls(log)).toBe(false);
    await shown(log.locator(".hljs-keyword"), /^def\s+return/);
    const colour = (text) => log.getByText(text).evaluate((element) => getComputedStyle(element).color);
    expect(await colour("-old <b>line</b>")).not.toBe(await colour("+new line"));
    await expectAccessible(page);

    await button(log, "Copy").last().click();
    await button(log, "Copied").waitFor();
    await entry(page).press("ControlOrMeta+v");
    await expect.poll(() => entry(page).inputValue()).toBe("-old <b>line</b>\n+new line");
  },
);

inBrowsers("takes commands, approvals and files", async () => {
  const page = await (await startCoffer()).open("chat");
  const log = page.getByRole("log");
  await entry(page).fill("/st");
  await page.getByRole("listbox").waitFor();
  const [, second] = await page.getByRole("option").locator("code").allInnerTexts();
  await expectAccessible(page);
  for (const key of ["ArrowDown", "Tab"]) await page.keyboard.press(key);
  expect(await entry(page).inputValue()).toBe(`${second} `);
  await entry(page).fill("/stat");
  await page.getByRole("option", { name: /\/status/ }).click();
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
  const picture = await saved(() => log.getByRole("button", { name: /dot\.png/ }).click());
  expect(String(picture.subarray(1, 4))).toBe("PNG");
});

inBrowsers("reads the same after a restart, with what came while no page was open", async () => {
  const first = await startCoffer();
  for (const text of ["are **you** there?", "draw", "/status"]) await first.client.say(text);
  await expect.poll(async () => (await first.client.chat()).messages).toHaveLength(8);
  const page = await first.open("chat");
  await shown(page.getByRole("log"), /Heard: are you there\?.*dot\.png/s);
  const before = await page.getByRole("log").innerText();
  await first.stop();
  await shown(main(page), "Coffer is not answering");

  const second = await startCoffer({ database: first.database });
  const log = (await second.open("chat")).getByRole("log");
  await expect.poll(() => log.innerText()).toBe(before);
  await expect.poll(() => log.getByAltText("dot.png").evaluate((image) => image.naturalWidth)).toBe(1);
  const [, drawn] = await second.client.turns({ replies: "styled" });
  expect(drawn).toMatchObject({ styled_reply: { text: "" }, sent_files: ["dot.png"] });
  await second.client.forget("console", "operator");
  await shown(log, /^Talk to your agents/);
});

inBrowsers("answers one request however Allow is clicked twice", async () => {
  const { open, client } = await startCoffer();
  const page = await open("chat");
  await type(page, "tidy");
  await page.getByRole("button", { name: /Allow$/ }).waitFor();
  // The second click is a separate one, and comes as soon as the next request is there to take it.
  await page.evaluate(async () => {
    const allow = () =>
      [...document.querySelectorAll("button")].findLast(({ textContent }) => /Allow$/.test(textContent));
    allow().click();
    while (!allow()?.closest(".bubble").textContent.includes("rm -rf"))
      await new Promise((resolve) => setTimeout(resolve));
    if (allow().ariaDisabled !== "true") throw new Error("The next request's Allow can be clicked at once.");
    allow().click();
  });
  await page.locator(".bubble", { hasText: "rm -rf" }).getByRole("button", { name: /Deny$/ }).click();
  await expect
    .poll(async () => (await client.turns())[0].steps.map(({ outcome }) => outcome))
    .toEqual(["allow", "deny"]);
});

inBrowsers("keeps each failed message in place, and runs it once when it is retried", async () => {
  const { open, client, network } = await startCoffer();
  const page = await open("chat", PHONE);
  const log = page.getByRole("log");
  network.set("/api/chat/messages", outage);
  await type(page, "one");
  await type(page, "two");
  await expect.poll(() => button(log, "Retry").count()).toBe(2);
  network.clear();
  await type(page, "three");
  await shown(log, /one.*Retry.*two.*Retry.*Heard: three/s);
  await expectAccessible(page);

  // The gateway takes this one, but the page hears neither its answer nor the chat.
  network.set("/api/chat", outage).set("/api/chat/messages", (forward) => forward().then(outage));
  for (const _ of [1, 2]) {
    const answered = page.waitForResponse(/chat\/messages/);
    await button(log.locator(".bubble", { hasText: /^one/ }), "Retry").click();
    await answered;
  }
  network.clear();
  await button(log.locator(".bubble", { hasText: /^two/ }), "Retry").click();
  await shown(log, "Heard: two");
  expect((await client.turns()).map(({ prompt }) => prompt)).toEqual(["three", "one", "two"]);
  expect(await button(log, "Retry").count()).toBe(0);
});

inBrowsers("refuses files before sending, shows an upload, and lets /stop past it", async () => {
  const { open, client, network } = await startCoffer();
  const page = await open("chat");
  const log = page.getByRole("log");
  const files = (count, size) => Array.from({ length: count }, (_, index) => [`${index + 1}.bin`, size]);
  await shown(log, "Talk to your agents");
  for (const [offered, refusal] of [
    [[["film.mov", 21e6]], /film\.mov was not attached.*20 MiB/],
    [files(6, 19e6), /6\.bin was not attached.*100 MiB/],
    [files(11, 1), /11\.bin was not attached.*10 files/],
  ]) {
    await drop(page, offered);
    await shown(page.getByRole("alert"), refusal);
    const chips = page.getByRole("button", { name: /^Remove/ });
    await chips.evaluateAll((all) => all.map((chip) => chip.click()));
    await expect.poll(() => chips.count()).toBe(0);
  }

  const warns = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  expect(await warns()).toBe(false);
  network.set("/api/chat/files", () => new Promise(() => {}));
  await drop(page, files(1, 3e6));
  await type(page, "read it");
  await log.getByRole("progressbar").waitFor();
  expect(await warns()).toBe(true);
  await type(page, "/stop");
  await expect.poll(async () => (await client.chat()).messages[0]?.text).toBe("/stop");
  await shown(log, /read it.*held back by \/stop/s);
  network.clear();
  await button(log, "Retry").click();
  await shown(log, /Heard: read it.*1\.bin/s);
});

inBrowsers("keeps a draft over a reload but not a sign-out, and says when signing out fails", async () => {
  const { open, link, network } = await startCoffer();
  const page = await open("chat");
  // Neither browser's emulation of touch can be switched on in the same way.
  await page.evaluate(() =>
    Object.assign(window, { matchMedia: (query) => ({ matches: /coarse/.test(query) }) }),
  );
  await type(page, "on a phone");
  await page.reload();
  await expect.poll(() => entry(page).inputValue()).toBe("on a phone\n");
  network.set("/api/session", outage);
  await button(page, "Sign out").click();
  await shown(page.getByRole("alert"), "could not be told");
  await expectAccessible(page);
  network.clear();
  await page.goto(await link("chat"));
  expect(await entry(page).inputValue()).toBe("");
});
