import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serverStore } from "@coffer/state-store";
import { startTestPostgres } from "@coffer/testkit/postgres";
import pg from "pg";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, vi } from "vitest";
import { hold, received } from "./support/samples.ts";
import { closedAfter } from "./support/server.ts";

// Always a server of its own, since its settings are changed.
const postgres = await startTestPostgres({ PATH: process.env.PATH });
const admin = new pg.Client(postgres.url);
await admin.connect();
const folder = mkdtempSync(join(tmpdir(), "coffer-tls-"));
afterAll(async () => {
  await admin.end();
  await postgres.close();
  rmSync(folder, { recursive: true });
});
beforeEach(() => void vi.stubEnv("HOME", folder));
afterEach(() => void vi.unstubAllEnvs());

function certificate(name: string, ...more: string[]) {
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name}`;
  const files = ["-keyout", `${name}.key`, "-out", `${name}.crt`];
  execFileSync("openssl", [...request.split(" "), ...files, ...more], { cwd: folder, stdio: "pipe" });
  return join(folder, `${name}.crt`);
}

const [ca, otherCa] = [certificate("ca"), certificate("other")];
certificate("server", "-CA", "ca.crt", "-CAkey", "ca.key", "-addext", "subjectAltName=DNS:localhost");

async function writeOnServer(name: string, text: string) {
  const lines = `select unnest(string_to_array(${admin.escapeLiteral(text)}, e'\\n'))`;
  await admin.query(`copy (${lines}) to program 'umask 077; cat > ${name}'`);
}

/** `host` admits both, `hostssl` only TLS and `hostnossl` only none. */
async function admit(type: string) {
  await writeOnServer("pg_hba.conf", `${type} all all all scram-sha-256`);
  const loadedAt = async () => (await admin.query("select pg_conf_load_time()::text as at")).rows[0].at;
  const before = await loadedAt();
  await admin.query("select pg_reload_conf()");
  await vi.waitUntil(async () => (await loadedAt()) !== before, { timeout: 30_000 });
}

let connections = 0;

/** Whether the store's connections use TLS, or else why it has none. The certificate is for `localhost`. */
async function outcome(
  parameters: string,
  host = "127.0.0.1",
  options: object = { environment: process.env },
) {
  const url = new URL(postgres.url);
  url.hostname = host;
  const name = `tls-${connections++}`;
  const store = closedAfter(serverStore(`${url.href}?application_name=${name}&${parameters}`, options));
  try {
    await (await hold(store, name)).commit(received("1"));
  } catch (error) {
    expect(error).toMatchObject({ code: "STORE_MISCONFIGURED" });
    return String(error);
  }
  const { rows } = await admin.query(
    "select distinct ssl from pg_stat_ssl join pg_stat_activity using (pid) where application_name = $1",
    [name],
  );
  return rows.map(({ ssl }) => (ssl ? "secure" : "plain")).join();
}

describe("a server without TLS", () => {
  it.each([
    ["", /^plain$/],
    ["sslmode=prefer", /^plain$/],
    ["sslmode=require", /not support SSL/],
    ["ssl=true", /not support SSL/],
    ["channel_binding=require", /channel_binding/],
    ["sslmode=requir", /sslmode must be one of/],
    ["gssencmode=require", /cannot honour/],
  ])("with %j", async (parameters, expected) => {
    expect(await outcome(parameters)).toMatch(expected);
  });
});

describe("a server that takes only TLS, with a private authority", () => {
  beforeAll(async () => {
    for (const name of ["server.crt", "server.key"])
      await writeOnServer(name, readFileSync(join(folder, name), "utf8"));
    await admin.query("alter system set ssl = on");
    await admit("hostssl");
  });

  it.each([
    ["no parameter", "", /^secure$/],
    ["allow", "sslmode=allow", /^secure$/],
    ["require", "sslmode=require", /^secure$/],
    ["channel binding", "sslmode=require&channel_binding=require", /^secure$/],
    ["verify-ca under another name", `sslmode=verify-ca&sslrootcert=${ca}`, /^secure$/],
    ["verify-full under another name", `sslmode=verify-full&sslrootcert=${ca}`, /does not match/],
    ["require and another authority", `sslmode=require&sslrootcert=${otherCa}`, /certificate/],
    ["verify-ca and no authority", "sslmode=verify-ca", /certificate/],
    ["a file that is missing", "sslmode=require&sslrootcert=/absent.crt", /absent.crt.*sslrootcert/],
    ["the system's authorities and a weak mode", "sslmode=require&sslrootcert=system", /verify-full/],
    ["disable", "sslmode=disable", /sslmode=require/],
  ])("with %s", async (_, parameters, expected) => {
    expect(await outcome(parameters)).toMatch(expected);
  });

  it("is verified against a named file, or the system's authorities", async () => {
    expect(await outcome(`sslmode=verify-full&sslrootcert=${ca}`, "localhost")).toBe("secure");
    expect(await outcome("sslrootcert=system", "localhost")).toMatch(/certificate/);
    vi.stubEnv("SSL_CERT_FILE", ca);
    expect(await outcome("sslrootcert=system", "localhost")).toBe("secure");
    expect(await outcome("sslrootcert=system")).toMatch(/does not match/);
  });

  it("follows libpq's variables and its default file", async () => {
    vi.stubEnv("PGSSLMODE", "verify-full");
    expect(await outcome("", "localhost")).toMatch(/certificate/);
    expect(await outcome("", "localhost", {})).toMatch(/certificate/);
    vi.stubEnv("HOME", join(folder, "home"));
    mkdirSync(join(folder, "home/.postgresql"), { recursive: true });
    copyFileSync(ca, join(folder, "home/.postgresql/root.crt"));
    expect(await outcome("", "localhost")).toBe("secure");
  });

  it("is used without TLS once it takes only that, unless the URL asks for TLS", async () => {
    await admit("hostnossl");
    expect(await outcome("")).toBe("plain");
    expect(await outcome("sslmode=require")).toMatch(/pg_hba/);
  });
});
