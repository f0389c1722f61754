export { type AuditLog, auditLog } from "./audit-log.ts";
export { toCsv } from "./csv.ts";
export { migrate, type SchemaHistory } from "./migrate.ts";
export { parseWhen } from "./parse-when.ts";
export { type AuditEntry, type AuditFilter, type AuditRecord, auditBatch } from "./records.ts";
export { auditSchema } from "./schema.ts";
export type { AuditHead, AuditVerdict, VerifyOptions } from "./verify.ts";
