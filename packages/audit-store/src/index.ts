/**
 * An append-only audit log on Postgres, with hash chains that reveal a changed record.
 *
 * @example
 * ```ts
 * import { parseWhen } from "@coffer/audit-store";
 * import { serverStore } from "@coffer/state-store";
 *
 * const { audit } = serverStore("postgres://coffer@localhost/coffer");
 * console.log(await audit.query({ channel: "home", since: parseWhen("2h") }));
 * ```
 *
 * @module
 */
export { type AuditLog, auditLog } from "./audit-log.ts";
export { awaitWriters } from "./await-writers.ts";
export { toCsv } from "./csv.ts";
export { migrate, type SchemaHistory } from "./migrate.ts";
export { parseWhen } from "./parse-when.ts";
export { type AuditEntry, type AuditFilter, type AuditRecord, auditBatch, subjectsOf } from "./records.ts";
export { auditSchema } from "./schema.ts";
export type { AuditHead, AuditVerdict, VerifyOptions } from "./verify.ts";
