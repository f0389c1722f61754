import type { AdminClient } from "@coffer/admin-api/client";
import { CofferError, isCofferError, type Logger, silentLogger } from "@coffer/agent-registry";
import type { Release } from "../home/claim.ts";
import type { Home } from "../home/home.ts";
import { assemble } from "./assemble.ts";
import { prepare } from "./prepare.ts";

export interface Needs {
  readonly waitsForTurn?: boolean;
  /** For the steps of an upgrade, which must reach the old gateway after the new release is installed. */
  readonly anyRelease?: boolean;
}

/** Serves one command from a switchboard that is never started. The caller holds the home's lock. */
export async function withOwnApi<Result>(
  home: Home,
  release: Release,
  use: (client: AdminClient) => Promise<Result>,
  { waitsForTurn }: Needs = {},
): Promise<Result> {
  const config = await prepare(home);
  // A server takes any number of clients, so a long command need not hold up a start.
  if (config.database) release();
  else if (waitsForTurn) {
    release();
    throw new CofferError(
      "NOT_RUNNING",
      "No gateway is running, so no reply could come and nothing was queued. Run coffer start, or leave out --wait.",
    );
  }

  // The API leaves the cause of an unexpected failure to the log, and a command has none.
  let logged: unknown;
  const logger: Logger = {
    ...silentLogger,
    error(fields) {
      logged = fields.cause;
    },
  };
  const { store, client, close } = assemble(home, config, () => logger);
  try {
    await store.ready();
    return await use(client);
  } catch (error) {
    const unexplained = isCofferError(error, "INTERNAL") || isCofferError(error, "CUT_SHORT");
    throw unexplained && logged ? new CofferError("UNEXPECTED", `The command failed: ${logged}`) : error;
  } finally {
    await close();
    release();
  }
}
