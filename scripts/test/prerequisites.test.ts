import { expect, test, vi } from "vitest";
import { testsToSkip } from "../prerequisites.ts";

const noBrowser = { PATH: "", COFFER_TEST_DATABASE_URL: "postgres://localhost/test" };

test("without a browser the console's tests are skipped aloud, and CI fails", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  expect(await testsToSkip(noBrowser)).toEqual(["apps/console/test/**"]);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("Install Chromium"));
  await expect(testsToSkip({ ...noBrowser, COFFER_TEST_EVERYTHING: "1" })).rejects.toThrow(
    "Install Chromium",
  );
  expect(await testsToSkip({ ...noBrowser, CHROME_BIN: "chrome" })).toEqual([]);
});
