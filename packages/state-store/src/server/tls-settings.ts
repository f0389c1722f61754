import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type ConnectionOptions, createSecureContext, rootCertificates, type SecureVersion } from "node:tls";
import { CofferError, errorMessage } from "@coffer/channel-core";

// pg reads these parameters otherwise than libpq does, so they are taken out of the URL and read here.
const VARIABLES = {
  sslmode: "PGSSLMODE",
  sslrootcert: "PGSSLROOTCERT",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  sslcrl: "PGSSLCRL",
  sslpassword: "",
  ssl_min_protocol_version: "PGSSLMINPROTOCOLVERSION",
  channel_binding: "PGCHANNELBINDING",
  gssencmode: "PGGSSENCMODE",
  require_auth: "PGREQUIREAUTH",
  sslcrldir: "PGSSLCRLDIR",
  requiressl: "",
  ssl: "",
  uselibpqcompat: "",
};
const MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full", "no-verify"];
const SYSTEM_ROOTS = [
  "/etc/ssl/certs/ca-certificates.crt",
  "/etc/pki/tls/certs/ca-bundle.crt",
  "/etc/ssl/cert.pem",
];

type Parameters = Partial<Record<keyof typeof VARIABLES, string>>;

type Environment = Readonly<Record<string, string | undefined>>;

/** How to connect, as libpq would with the same URL. */
export interface TlsSettings {
  /** The URL without its TLS parameters. */
  readonly url: string;
  /** The ways to try, in order. False is no TLS. */
  readonly choices: readonly (ConnectionOptions | false)[];
  readonly channelBinding: string;
}

export function tlsSettings(fullUrl: string, environment: Environment): TlsSettings {
  const { url, given } = takeParameters(fullUrl, environment);
  const mode = modeOf(given);
  const channelBinding = given.channel_binding ?? "prefer";
  const unsupported =
    (given.gssencmode === "require" && "gssencmode=require") ||
    (given.require_auth && "require_auth") ||
    (given.sslcrldir && "sslcrldir");
  if (unsupported)
    throw wrong(`Coffer cannot honour ${unsupported}. Remove it, and use sslmode=verify-full.`);
  if (!["disable", "prefer", "require"].includes(channelBinding)) {
    throw wrong("channel_binding must be disable, prefer or require.");
  }
  if (mode === "disable") return { url, choices: [false], channelBinding };
  const secure = tlsOptions(mode, given, environment);
  const choices =
    mode === "allow" ? [false as const, secure] : mode === "prefer" ? [secure, false as const] : [secure];
  return { url, choices, channelBinding };
}

function takeParameters(fullUrl: string, environment: Environment): { url: string; given: Parameters } {
  const given: Record<string, string | undefined> = {};
  for (const [name, variable] of Object.entries(VARIABLES)) given[name] = environment[variable] || undefined;
  const [, base = "", query = ""] = /^([^?]*)\??(.*)$/s.exec(fullUrl) ?? [];
  const rest: string[] = [];
  // Not URLSearchParams, which would turn a + in a path into a space.
  for (const pair of query.split("&").filter(Boolean)) {
    const [name = "", ...value] = pair.split("=").map(decodeURIComponent);
    if (Object.hasOwn(VARIABLES, name)) given[name] = value.join("=") || undefined;
    else rest.push(pair);
  }
  return { url: rest.length > 0 ? `${base}?${rest.join("&")}` : base, given };
}

function modeOf({ sslmode, sslrootcert, ssl, requiressl }: Parameters): string {
  const required = requiressl === "1" || (ssl !== undefined && ssl !== "0" && ssl !== "false");
  const implied = sslrootcert === "system" ? "verify-full" : required ? "require" : "prefer";
  // A mode that may do without TLS, from the environment perhaps, does not undo `ssl=true`.
  const mode = required && MODES.slice(0, 3).includes(sslmode ?? "") ? implied : (sslmode ?? implied);
  if (!MODES.includes(mode)) throw wrong(`sslmode must be one of ${MODES.slice(0, -1).join(", ")}.`);
  if (sslrootcert === "system" && mode !== "verify-full") {
    throw wrong(`sslrootcert=system proves nothing with sslmode=${mode}. Use sslmode=verify-full.`);
  }
  return mode;
}

function tlsOptions(mode: string, given: Parameters, environment: Environment): ConnectionOptions {
  try {
    const usesSystem = given.sslrootcert === "system";
    const ownRoots = usesSystem ? undefined : read(given.sslrootcert, "root.crt");
    const verifies = mode.startsWith("verify") || (ownRoots !== undefined && mode !== "no-verify");
    const cert = read(given.sslcert, "postgresql.crt");
    const secureContext = createSecureContext({
      // With neither, Node's own authorities stand.
      ca: usesSystem ? systemRoots(environment) : ownRoots,
      crl: read(given.sslcrl, "root.crl"),
      cert,
      key: cert && read(given.sslkey, "postgresql.key"),
      passphrase: given.sslpassword,
      minVersion: given.ssl_min_protocol_version as SecureVersion | undefined,
    });
    // Anyone can get a certificate from a public authority, so there the name is always checked.
    const checksName = mode === "verify-full" || ownRoots === undefined;
    return {
      secureContext,
      rejectUnauthorized: verifies,
      ...(!checksName && { checkServerIdentity: () => undefined }),
    };
  } catch (error) {
    throw wrong(`${errorMessage(error)}. Check sslrootcert, sslcert and sslkey.`);
  }
}

/** The file that is named, or else libpq's default if that exists. */
function read(path: string | undefined, defaultName: string): string | undefined {
  const fallback = join(homedir(), ".postgresql", defaultName);
  return path !== undefined || existsSync(fallback) ? readFileSync(path ?? fallback, "utf8") : undefined;
}

function systemRoots({ SSL_CERT_FILE, NODE_EXTRA_CA_CERTS }: Environment): string[] {
  const files = [SSL_CERT_FILE ?? SYSTEM_ROOTS.find(existsSync), NODE_EXTRA_CA_CERTS];
  return [
    ...rootCertificates,
    ...files.flatMap((file) => (file && existsSync(file) ? readFileSync(file, "utf8") : [])),
  ];
}

function wrong(problem: string): CofferError {
  return new CofferError("STORE_MISCONFIGURED", `Cannot use the database URL: ${problem}`);
}
