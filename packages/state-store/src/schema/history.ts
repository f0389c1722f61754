import type { SchemaHistory } from "@coffer/audit-store";
import { PAIRING_TRIGGER, RECOVER_PAIRINGS } from "../pairings.ts";
import { COMMIT_FUNCTION } from "./commit-function.ts";
import { VERSION_1 } from "./version-1.ts";
import { VERSION_CHECK } from "./version-check.ts";

/** It rewrites no history, so it is quick on a large database. The search index is filled afterwards. */
const VERSION_2 = [
  // Waits for a backup that is under way, before taking a lock that commits would have to wait for.
  "savepoint waiting",
  "lock coffer.pairing_codes",
  "rollback to waiting",
  // Ends every lease. Version 1's commit function stays, to tell its callers that they have lost theirs.
  "lock coffer.channels in exclusive mode",
  "update coffer.channels set epoch = null",
  // An instance of version 1 that is still running would leave `records` out of a backup. Now its backup fails.
  "alter table coffer.pairing_codes rename hash to code_hash",
  `create table coffer.pairings (
    peer_id text collate "C" primary key, channel text collate "C" not null, person text collate "C" not null, name text)`,
  "create index pairings_by_person on coffer.pairings (person, channel)",
  ...RECOVER_PAIRINGS,
  // A segment with no summary is still being built.
  `create table coffer.search_segments (
    id bigserial primary key, start bigint not null, span integer not null,
    stale boolean not null default false, summary json)`,
  "create table coffer.search_terms (segment bigint, term integer, postings bytea not null, primary key (segment, term))",
  "alter table coffer.search_terms alter postings set storage external",
  `create table coffer.records (
    channel text collate "C", kind text collate "C", key text collate "C", expires_at float8,
    record json not null, primary key (channel, kind, key))`,
  "create index records_by_expiry on coffer.records (expires_at) where expires_at is not null",
  "alter table coffer.daily_usage add column cost_usd numeric",
];

export const stateSchema: SchemaHistory = {
  name: "state",
  versions: [VERSION_1, VERSION_2],
  repeatable: [...VERSION_CHECK, ...PAIRING_TRIGGER, COMMIT_FUNCTION],
};

/** The version that this build reads and writes. */
export const SCHEMA_VERSION: number = stateSchema.versions.length;
