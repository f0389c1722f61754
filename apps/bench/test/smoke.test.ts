import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { expect, onTestFinished, test } from "vitest";
import { Traffic } from "../src/rig/traffic.ts";

const CLI = fileURLToPath(new URL("../src/cli.ts", import.meta.url));

test("a small run reports in a table, JSON and a chart", { timeout: 180_000 }, async ({ signal }) => {
  const out = mkdtempSync(join(tmpdir(), "coffer-bench-test-"));
  onTestFinished(() => rmSync(out, { recursive: true }));
  const measures = ["instant", "codex", "crash", "many-tools"];
  const flags = ["--only=coffer,codex-profile", "--repeats=1", "--scale=0.02", `--out=${out}`];

  const { stdout } = await promisify(execFile)(process.execPath, [CLI, ...measures, ...flags], { signal });

  const written = (extension) => readFileSync(join(out, `${measures.join("+")}.${extension}`), "utf8");
  const [instant, codex, crash, tools] = JSON.parse(written("json")).sections;
  expect(instant.rows.map(({ label }) => label)).toContain("throughput");
  expect(tools.columns).toEqual(Object.keys(tools.rows[0].cells));
  expect(crash.rows[0].verdict).toEqual({ bound: "at most", limit: 0, actual: 0, met: true });
  const [{ cells, verdict }] = codex.rows;
  expect(verdict.actual).toBe(cells.Coffer.median / cells["bare app-server, same profile"].median);
  expect(stdout).toMatch(
    /\| a warm turn \(ms\) .*≤ 1.2× bare app-server, same profile \| [\d.]+× (met|MISSED)/,
  );
  expect(written("svg")).toContain("Codex: a warm turn");
});

async function handPlayedBot() {
  const telegram = await startTelegramSimulator();
  onTestFinished(() => telegram.close());
  const traffic = new Traffic(telegram, { summarises: true, output: () => "" });
  telegram.openChat({ id: "2" });
  traffic.send({ id: "1" });
  const post = (chat_id, text) =>
    fetch(`${telegram.apiRoot}/bot${telegram.token}/sendMessage?${new URLSearchParams({ chat_id, text })}`);
  return { traffic, post };
}

test("a turn counts only once it has its reply and then its summary", async () => {
  const { traffic, post } = await handPlayedBot();
  await post("1", "✅ done");
  await post("1", "Echo: mark0");
  expect(traffic.unfinished).toBe(1);
  await post("1", "✅ done");
  expect(traffic.unfinished).toBe(0);
});

test.each([
  ["went to 2", "2", ["Echo: mark0"]],
  ["were repeats", "1", ["Echo: mark0", "Echo: mark0", "✅ done"]],
  ["were interrupted", "1", ["⏹ interrupted · mark0"]],
  ["A turn failed", "1", ["❌ error"]],
])("a trial fails with: %s", async (failure, chat, texts) => {
  const { traffic, post } = await handPlayedBot();
  for (const text of texts) await post(chat, text);
  await expect(traffic.drain()).rejects.toThrow(failure);
});
