import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CofferError } from "@coffer/agent-registry";
import type { Home } from "./home.ts";
import { writePrivateFile } from "./text-file.ts";

// A server's URL may be set in the gateway's environment alone. A command from cron or another terminal
// would then make an embedded database, and report on that empty one or back it up.

/** Notes which kind of database the home's gateway has started on. */
export function noteDatabase(home: Home, kind: "server" | "embedded"): void {
  if (kind === "server") writePrivateFile(noteFile(home), "");
  else rmSync(noteFile(home), { force: true });
}

/** Throws if the home's data is on a server. */
export function requireEmbedded(home: Home): void {
  if (!existsSync(noteFile(home))) return;
  throw new CofferError(
    "DATABASE_NOT_SET",
    `This home's gateway last ran on a Postgres server, and none is set here. Put COFFER_DATABASE_URL in ${home.dotEnv}, or to use the embedded database, delete ${noteFile(home)}`,
  );
}

function noteFile(home: Home): string {
  return join(home.run, "on-server");
}
