import { configDefaults, defineConfig } from "vitest/config";
import { testsToSkip } from "./scripts/prerequisites.ts";

export default defineConfig({
  ssr: { resolve: { conditions: ["@coffer/source"] } },
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "scripts/test/**/*.test.ts"],
    exclude: [...configDefaults.exclude, ...(await testsToSkip(process.env))],
    // Tests wait on conditions, so these only bound a failure on a busy machine.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 30_000, interval: 10 } },
    maxWorkers: 3,
  },
});
