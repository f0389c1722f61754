// npm runs this when it installs the `coffer` command from a git URL. It is JavaScript for Node 20's sake.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

// pnpm runs it too, after every install, and has nothing to prepare.
if (process.env.npm_config_user_agent?.startsWith("npm/")) {
  const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
  // These describe the outer install, and would send the inner ones to the same place.
  const outer = /^npm_config_(global|location|(global_|local_)?prefix|user_agent)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !outer.test(name)));
  // npm reads standard output. With CI set, pnpm replaces npm's node_modules without asking.
  const options = { env: { ...env, CI: "true" }, stdio: ["ignore", 2, 2] };
  execFileSync("npx", ["-y", packageManager, "install", "--frozen-lockfile"], options);
  execFileSync("npx", ["-y", packageManager, "run", "build"], options);
}
