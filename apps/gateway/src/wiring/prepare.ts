import { redactor } from "@coffer/channel-core";
import { type Config, loadConfig } from "../config/load-config.ts";
import { ensureAdminToken } from "../home/admin-token.ts";
import { type Home, makePrivate } from "../home/home.ts";
import { readVariables } from "../home/variables.ts";
import { redactFailures } from "../terminal/failure.ts";

/** A home's config, with the admin token among its secrets. */
export interface Prepared extends Config {
  readonly token: string;
  /** Files that other users can read, and whose mode could not be changed. */
  readonly exposed: readonly string[];
}

/** Readies a home whose lock the caller holds. */
export async function prepare(home: Home): Promise<Prepared> {
  const variables = readVariables(home);
  const config = await loadConfig(home, variables);
  const exposed = makePrivate(home);
  const token = ensureAdminToken(home, variables);
  const secrets = [...config.secrets, token];
  redactFailures(redactor(secrets));
  return { ...config, secrets, token, exposed };
}
