import { execFileSync } from "node:child_process";
import { matchesGlob } from "node:path";
import { expect, test, vi } from "vitest";
import { root } from "../markdown.ts";
import { POSTGRES_TESTS, testsToSkip } from "../prerequisites.ts";

const noBrowser = { PATH: "", COFFER_TEST_DATABASE_URL: "postgres://localhost/test" };

test("without a browser the console's tests are skipped aloud, and CI fails", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  expect(await testsToSkip(noBrowser)).toContain("apps/console/test/**");
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("Install Chromium"));
  await expect(testsToSkip({ ...noBrowser, COFFER_TEST_EVERYTHING: "1" })).rejects.toThrow(
    "Install Chromium",
  );
  expect(await testsToSkip({ ...noBrowser, CHROME_BIN: "chrome", FIREFOX_BIN: "firefox" })).not.toContain(
    "apps/console/test/**",
  );
});

test("without bubblewrap the tests that need a sandbox are skipped aloud, and CI fails", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const noSandbox = { ...noBrowser, CHROME_BIN: "chrome", FIREFOX_BIN: "firefox" };
  expect(await testsToSkip(noSandbox)).toContain("packages/provider-bridged/test/*-sandbox.test.ts");
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("need a sandbox"));
  await expect(testsToSkip({ ...noSandbox, COFFER_TEST_EVERYTHING: "1" })).rejects.toThrow("need a sandbox");
});

test("every test that starts Postgres is among those that are skipped without it", () => {
  const search = ["-rl", "--include=*.test.ts", "--exclude-dir=node_modules", "startTestPostgres"];
  const tests = execFileSync("grep", [...search, "apps", "packages"], { cwd: root, encoding: "utf8" });
  const isListed = (path: string) => POSTGRES_TESTS.some((pattern) => matchesGlob(path, pattern));
  expect(
    tests
      .trim()
      .split("\n")
      .filter((path) => !isListed(path)),
  ).toEqual([]);
});
