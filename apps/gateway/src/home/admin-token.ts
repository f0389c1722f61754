import { randomBytes } from "node:crypto";
import { CofferError } from "@coffer/agent-registry";
import type { Home } from "./home.ts";
import { readTextFile, writePrivateFile } from "./text-file.ts";
import type { Variables } from "./variables.ts";

export function readAdminToken(home: Home, variables: Variables): string | undefined {
  const token = variables.COFFER_ADMIN_TOKEN ?? (readTextFile(home.adminToken)?.trim() || undefined);
  if (token !== undefined && !/^[!-~]+$/.test(token)) {
    throw new CofferError(
      "INVALID_ADMIN_TOKEN",
      `${variables.COFFER_ADMIN_TOKEN ? "COFFER_ADMIN_TOKEN" : home.adminToken} must be one word of ASCII letters, digits and punctuation. Remove it to have a token made.`,
    );
  }
  return token;
}

/** Makes the token if there is none. The caller holds the home's lock, so no two are made at once. */
export function ensureAdminToken(home: Home, variables: Variables): string {
  const existing = readAdminToken(home, variables);
  if (existing) return existing;
  const token = randomBytes(32).toString("hex");
  writePrivateFile(home.adminToken, `${token}\n`);
  return token;
}
