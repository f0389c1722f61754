import { CofferError, errorMessage, isCofferError } from "@coffer/channel-core";

// The driver's error is never kept as a cause: it can quote a row, or lead to the client and its password.

/** Raised by `coffer.commit`. */
export const LEASE_LOST_STATE = "CF001";
/** Marks a lease that is lost or refused because the schema has moved on. */
export const TOO_NEW_CONSTRAINT = "schema_version";

/** The SQLSTATE classes that blame the data: cardinality, value, constraint, size and `raise`. */
const REFUSALS = /^(21|22|23|54|P0)...$/;
/** Where Postgres raises a size error for its own state: no transaction ids left, or a full queue. */
const SERVER_LIMITS = /^(GetNewTransactionId|GetNewMultiXactId|PreCommit_Notify)$/;
const DISK_FULL = /^53100|No space left/;

const REMEDIES: readonly (readonly [RegExp, string])[] = [
  [
    /^28000.*(no encryption|SSL off)|SSL required/,
    "If the server takes only TLS, put sslmode=require in the URL. Otherwise, admit this host and user in its pg_hba.conf.",
  ],
  [/^28000.*certificate/, "Give a client certificate with sslcert and sslkey in the URL."],
  [/^28000.*pg_hba/, "Admit this host and user in the server's pg_hba.conf."],
  [/^28|SASL/, "Check the user and the password in the database URL."],
  [/^3D000/, "Create that database, or correct its name in the database URL."],
  [/^42501/, "Grant this user CREATE on the database, or make it the owner of a schema named coffer."],
  [/^42P07|^42723/, "The schema named coffer holds objects that are not Coffer's. Use another database."],
  [/^ERR_INVALID_URL|URI malformed/, "Correct the database URL, and percent-encode its password."],
  [/CERT|UNABLE_TO_VERIFY|not support SSL|^ENOENT.* open /, "Check sslmode and sslrootcert in the URL."],
];

export function fieldOf(error: unknown, name: "code" | "constraint" | "routine" | "severity"): string {
  return String(Object(error)[name] ?? "");
}

/** An error that Postgres raised for one statement. After any other, the connection is of no more use. */
export function isStatementError(error: unknown): boolean {
  return fieldOf(error, "severity") === "ERROR";
}

export function leaseLost(channel: string): CofferError {
  return new CofferError("LEASE_LOST", `This instance no longer holds the channel "${channel}".`);
}

export function storeClosed(): CofferError {
  return new CofferError("STORE_CLOSED", "The store has been closed.");
}

/** While the store opens, a wrong setting is worth stopping for. */
export function openingError(error: unknown): CofferError {
  if (isCofferError(error)) return error;
  const signs = `${fieldOf(error, "code")} ${errorMessage(error)}`;
  const remedy = REMEDIES.find(([pattern]) => pattern.test(signs))?.[1];
  if (!remedy) return unavailable(error);
  return new CofferError("STORE_MISCONFIGURED", `Cannot use the database: ${errorMessage(error)}. ${remedy}`);
}

/** Once it runs, only a fault in the data is final. Even a changed password may be mended with nothing lost. */
export function runningError(error: unknown): CofferError {
  if (isCofferError(error)) return error;
  const code = fieldOf(error, "code");
  if (fieldOf(error, "constraint") === TOO_NEW_CONSTRAINT)
    return new CofferError("SCHEMA_TOO_NEW", errorMessage(error));
  if (code === LEASE_LOST_STATE) return new CofferError("LEASE_LOST", errorMessage(error));
  if (code === "23505" && fieldOf(error, "constraint") === "received_events_pkey") {
    return new CofferError("DUPLICATE_EVENT", "The channel has already received this event.");
  }
  if (!REFUSALS.test(code) || SERVER_LIMITS.test(fieldOf(error, "routine"))) return unavailable(error);
  return new CofferError("STORE_REFUSED", `The database refused the data: ${errorMessage(error)} (${code}).`);
}

function unavailable(error: unknown): CofferError {
  const code = fieldOf(error, "code");
  // When every address of a host fails, Node's error has a code and no message.
  const cause = Object(error).message === "" ? code : errorMessage(error);
  const remedy = DISK_FULL.test(`${code} ${cause}`)
    ? "Make room on its disk."
    : "Check that it is running and can be reached from here.";
  return new CofferError("STORE_UNAVAILABLE", `The database is unavailable: ${cause}. ${remedy}`);
}
