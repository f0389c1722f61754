import { existsSync } from "node:fs";
import { join } from "node:path";
import { CofferError } from "@coffer/agent-registry";
import type { Home } from "./home.ts";
import { writePrivateFile } from "./text-file.ts";

// A server's URL may be set in the gateway's environment alone. A start or a command without it would
// then use an embedded database that is empty, or that still holds owners who were unpaired long ago.

/** Notes that the home's data is on a server from now on. Only the operator undoes that. */
export function noteServer(home: Home): void {
  if (!existsSync(noteFile(home))) writePrivateFile(noteFile(home), "");
}

/** Throws if the home's data is on a server. */
export function requireEmbedded(home: Home): void {
  if (!existsSync(noteFile(home))) return;
  throw new CofferError(
    "DATABASE_NOT_SET",
    `This home's gateway last ran on a Postgres server, and none is set here. Put COFFER_DATABASE_URL in ${home.dotEnv}. To return to the embedded database on purpose: run coffer backup with the URL set, move ${home.data} away if it exists, delete ${noteFile(home)} and run coffer restore.`,
  );
}

function noteFile(home: Home): string {
  return join(home.run, "on-server");
}
