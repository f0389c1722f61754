import { join } from "node:path";
import { expect, it } from "vitest";
import { root } from "../markdown.ts";
import { runAmong } from "./scratch.ts";

const run = (tests: string) =>
  runAmong({ "a.test.js": `it("passes", () => {}); ${tests}` }, [
    join(root, "node_modules/vitest/vitest.mjs"),
    "run",
    "--globals",
    `--reporter=${join(root, "scripts/no-skips-reporter.ts")}`,
  ]);

it("passes a run in which every test ran", () => {
  expect(run("").status).toBe(0);
});

it("fails a run, and names each test that did not run", () => {
  const { status, output } = run(`
    it.skip("skipped", () => {});
    it.todo("planned");
    it.skipIf(true)("conditional", () => {});
    it("gives up", (context) => context.skip());
    describe.todo("empty suite");
  `);
  expect(status).toBe(1);
  for (const name of ["skipped", "planned", "conditional", "gives up", "empty suite"]) {
    expect(output).toContain(`Did not run: a.test.js > ${name}`);
  }
});
