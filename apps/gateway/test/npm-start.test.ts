import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchGateway } from "./support.ts";

test("npm start finds the operator's agents, and never the copies that the clone has for its tests", () => {
  const { directory, home, env, write } = scratchGateway();
  const { scripts } = JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8"));
  write("package.json", JSON.stringify({ scripts: { start: scripts.start } }));
  write("node_modules/.bin/node", `#!/bin/sh\nexec '${process.execPath}' "$@"\n`, 0o755);
  // With an `npx` that does nothing there is no build, and the gateway only says what it would find.
  for (const name of ["npx", "claude", "only-in-the-clone"]) write(`node_modules/.bin/${name}`, "", 0o755);
  write(
    "apps/gateway/dist/cli.js",
    `require("child_process").execSync("command -v only-in-the-clone; command -v claude", { stdio: "inherit" })`,
  );
  const own = write(join(directory, "bin/claude"), "", 0o755);

  const output = execFileSync("npm", ["start", "--silent", "--no-update-notifier"], {
    cwd: home,
    env: { HOME: directory, PATH: `${env.PATH}:${process.env.PATH}` },
    encoding: "utf8",
  });
  expect(output.trim()).toBe(own);
});
