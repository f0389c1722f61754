import { findCommand } from "../packages/provider-bridged/src/process/find-command.ts";
import { sandboxProblem } from "../packages/provider-bridged/src/sandbox/probe.ts";
import { findChromium, findFirefox } from "../packages/testkit/src/gateway/index.ts";
import { hasTestPostgres } from "../packages/testkit/src/postgres/index.ts";

const CONSOLE = "apps/console/test/**";

export const POSTGRES_TESTS: readonly string[] = [
  CONSOLE,
  "apps/bench/test/{faults,smoke}.test.ts",
  "apps/gateway/test/{automation,chat/scenarios,records,server,stored-data}.test.ts",
  "apps/gateway/test/guarantees/**",
  "packages/admin-api/test/database.test.ts",
  "packages/audit-store/test/audit-log.test.ts",
  "packages/state-store/test/{backup,hosting,leases,search,server,tls,upgrade}.test.ts",
  "packages/testkit/test/store-postgres.test.ts",
];

const PREREQUISITES = [
  {
    remedy: "Install Postgres, start Docker, or set COFFER_TEST_DATABASE_URL.",
    isMet: hasTestPostgres,
    tests: POSTGRES_TESTS,
  },
  {
    remedy: "They need Linux and tmux.",
    isMet: (env: NodeJS.ProcessEnv) => process.platform === "linux" && findCommand("tmux", env),
    tests: ["apps/gateway/test/chat/terminal.test.ts"],
  },
  { remedy: "Install Chromium, or set CHROME_BIN.", isMet: findChromium, tests: [CONSOLE] },
  { remedy: "Install Firefox, or set FIREFOX_BIN.", isMet: findFirefox, tests: [CONSOLE] },
  {
    remedy: "They need a sandbox, on Linux: see docs/operating.md#the-sandbox.",
    isMet: async (env: NodeJS.ProcessEnv) => process.platform === "linux" && !(await sandboxProblem(env)),
    tests: [
      "apps/bench/test/live.test.ts",
      "apps/gateway/test/chat/{main-job,scenarios,team,terminal,tools,whole-task}.test.ts",
      "packages/channel-core/test/full-disk.test.ts",
      "packages/provider-bridged/test/*-sandbox.test.ts",
      "packages/provider-bridged/test/{acp-qwen-code,claude-code,codex}.test.ts",
      "packages/provider-bridged/test/{ahead,claude-code-control,codex-control,contract}.test.ts",
      "packages/provider-bridged/test/{host-tools,members,shared-workspace}.test.ts",
      "packages/provider-bridged/test/{escapes,permissions,planted-git,recovery,turns}.test.ts",
    ],
  },
];

/** The tests that this machine cannot run, which are named aloud. With `COFFER_TEST_EVERYTHING` any is an error. */
export async function testsToSkip(env: NodeJS.ProcessEnv): Promise<string[]> {
  const skipped: string[] = [];
  const messages: string[] = [];
  for (const { remedy, isMet, tests } of PREREQUISITES) {
    if (await isMet(env)) continue;
    messages.push(`These tests cannot run here. ${remedy}\n  ${tests.join("\n  ")}`);
    skipped.push(...tests);
  }
  if (env.COFFER_TEST_EVERYTHING && messages.length > 0) throw new Error(messages.join("\n"));
  for (const message of messages) console.warn(`\nSKIPPED: ${message}\n`);
  return skipped;
}
