import { expect, it } from "vitest";
import { startCoffer } from "./fixture.ts";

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

---

> Prices are estimates.`;
const COMMAND = `echo ${"word ".repeat(40)}&& rm -rf build`;

it("on a phone, scrolls tables and code by themselves, but wraps a command that waits for approval", async () => {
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
  expect(await scrolls(page.locator("html"))).toBe(false);
});
