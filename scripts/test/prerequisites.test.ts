import { expect, test, vi } from "vitest";
import { testsToSkip } from "../prerequisites.ts";

const noBrowser = { PATH: "", COFFER_TEST_DATABASE_URL: "postgres://localhost/test" };

test("without a browser the console's tests are skipped aloud, and CI fails", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  expect(await testsToSkip(noBrowser)).toContain("apps/console/test/**");
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("Install Chromium"));
  await expect(testsToSkip({ ...noBrowser, COFFER_TEST_EVERYTHING: "1" })).rejects.toThrow(
    "Install Chromium",
  );
  expect(await testsToSkip({ ...noBrowser, CHROME_BIN: "chrome" })).not.toContain("apps/console/test/**");
});

test("without bubblewrap the tests that need a sandbox are skipped aloud, and CI fails", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const noSandbox = { ...noBrowser, CHROME_BIN: "chrome" };
  expect(await testsToSkip(noSandbox)).toContain("packages/provider-bridged/test/*-sandbox.test.ts");
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("need a sandbox"));
  await expect(testsToSkip({ ...noSandbox, COFFER_TEST_EVERYTHING: "1" })).rejects.toThrow("need a sandbox");
});
