import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

/** Starts the demo in a process group of its own, as a shell would, with no key and nowhere else to write. */
function startDemo() {
  const scratch = mkdtempSync(join(tmpdir(), "coffer-demo-"));
  const env = { HOME: scratch, TMPDIR: scratch };
  const child = spawn(process.execPath, [join(import.meta.dirname, "../src/main.ts")], {
    env,
    detached: true,
  });
  const ended = once(child, "close").then(([code]) => code);
  onTestFinished(async () => {
    child.kill();
    await ended;
    rmSync(scratch, { recursive: true });
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
  }
  const processes = () => execFileSync("ps", ["axeww"], { encoding: "utf8", maxBuffer: 1 << 28 }).split("\n");
  return {
    ended,
    output: () => output,
    pressControlC: () => process.kill(-child.pid, "SIGINT"),
    leftovers: () => [...readdirSync(scratch), ...processes().filter((line) => line.includes(scratch))],
  };
}

test("the demo shows every step on both platforms, and leaves nothing", { timeout: 180_000 }, async () => {
  const demo = startDemo();
  expect(await demo.ended, demo.output()).toBe(0);
  const output = demo.output();
  expect(output).toMatch(/Simulated +Telegram, SeaTalk/);
  const sides = [0, 1].map((side) =>
    output
      .split("\n")
      .filter((line) => line.includes("│"))
      .map((line) => line.split("│")[side])
      .join(" ")
      .replace(/\s+/g, " "),
  );
  const steps = [
    "Paired",
    "It has 4 lines. bot › ✅ done · 1 tool",
    "asks to use",
    "Packed into",
    "/steer Answer in French",
    "Les tests passent. bot › ✅ done",
    "Switched to",
    "message 1 of",
    "Model set to",
    "message 2 of",
    "stranger ›",
    "a restart cut off “Plan the next release”",
    "You are welcome",
    "Handed over to",
    "You asked: Who is there",
  ];
  for (const side of sides) expect(side).toMatch(new RegExp(steps.join(".*")));
  expect(output).toMatch(/telegram +4242 +codex +gpt-5 +interrupted/);
  expect(output).toMatch(/seatalk +4242 +claude_code +haiku +interrupted/);
  expect(output).toContain("✓ The audit log is intact");
  expect(demo.leftovers()).toEqual([]);
});

test("Ctrl-C while the agents are at work leaves nothing either", async () => {
  const demo = startDemo();
  await expect.poll(demo.output, { timeout: 60_000 }).toContain("How long is");
  demo.pressControlC();
  expect(await demo.ended).toBe(130);
  expect(demo.output()).toContain("Stopped.");
  await expect.poll(demo.leftovers).toEqual([]);
});
