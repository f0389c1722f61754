import { type AliasedExpression, expressionBuilder, sql } from "kysely";

/** Something that happened, ready to be appended. */
export interface AuditEntry {
  /** Milliseconds since 1970. */
  readonly at: number;
  readonly eventType: string;
  readonly actor: string;
  /** Each resource has a hash chain of its own. */
  readonly resource: string;
  readonly details: Readonly<Record<string, string | number | boolean | null>>;
}

/** A stored record, in the shape in which it is printed as JSON. */
export interface AuditRecord {
  readonly id: number;
  /** ISO 8601, in UTC, with milliseconds. */
  readonly at: string;
  readonly event_type: string;
  readonly actor: string;
  readonly resource: string;
  readonly details: AuditEntry["details"];
  readonly hash: string;
}

/** A record has to match every field that is given. */
export interface AuditFilter {
  readonly type?: string;
  /** The name in the resource `channel:<name>`. */
  readonly channel?: string;
  /** The `agent_key` in the details, or else the key in the actor `agent:<key>`. */
  readonly agent?: string;
  /** The `sender_id` in the details, or else the id in the actor `sender:<id>`. */
  readonly sender?: string;
  /** At this time or later. */
  readonly since?: Date;
  /** Earlier than this time. */
  readonly until?: Date;
  /** Older than the record with this id. */
  readonly before?: number;
  /**
   * Only records with a higher id. They then come in the order of their ids, and `limit` takes the first so
   * many. A reader that always passes the last id it got sees every record once, whoever writes meanwhile.
   */
  readonly after?: number;
  /** Only the newest so many. Zero is all of them. Unless set, 100 for `query` and all for `stream`. */
  readonly limit?: number;
}

/** The sender and the agent that the filters of those names find a record under. */
export function subjectsOf({ actor, details }: Pick<AuditRecord, "actor" | "details">): {
  readonly sender?: string;
  readonly agent?: string;
} {
  const subject = (field: string, prefix: string): string | undefined =>
    details[field]?.toString() ?? (actor.startsWith(prefix) ? actor.slice(prefix.length) : undefined);
  return { sender: subject("sender_id", "sender:"), agent: subject("agent_key", "agent:") };
}

/** The argument of the SQL function `coffer.append_audit`, for a caller that appends from its own SQL. */
export function auditBatch(entries: readonly AuditEntry[]): string {
  return JSON.stringify(
    entries.map(({ at, eventType, actor, resource, details }) => ({
      at: new Date(at),
      event_type: eventType,
      actor,
      resource,
      details_json: details,
    })),
  );
}

/** All text, so that no type parser of the caller's driver has a say. */
export type AuditRow = { readonly [Field in keyof AuditRecord]: string };

/** How `to_char` writes a time in the way of `Date.toISOString`. */
export const ISO_TIME = `'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'`;

/** The columns that are read through Kysely. Ids are compared as numbers, and selected as text. */
export interface AuditTables {
  "coffer.audit": Record<
    "at" | "event_type" | "actor" | "resource" | "details_json" | "hash" | "agent_key" | "sender_id",
    string
  > & { id: number };
  "coffer.audit_heads": { resource: string; id: number; hash: string };
}

/** Selects an `AuditRow` from the table under the name `audit`. */
export function rowColumns(): AliasedExpression<string, keyof AuditRow>[] {
  const eb = expressionBuilder<{ audit: AuditTables["coffer.audit"] }, "audit">();
  return [
    eb.cast<string>("audit.id", "text").as("id"),
    sql.raw<string>(`to_char(audit.at at time zone 'UTC', ${ISO_TIME})`).as("at"),
    eb.ref("audit.event_type").as("event_type"),
    eb.ref("audit.actor").as("actor"),
    eb.ref("audit.resource").as("resource"),
    eb.cast<string>("audit.details_json", "text").as("details"),
    eb.ref("audit.hash").as("hash"),
  ];
}

export function toRecord(row: AuditRow): AuditRecord {
  return { ...row, id: Number(row.id), details: JSON.parse(row.details) };
}
