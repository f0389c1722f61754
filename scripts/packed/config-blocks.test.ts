import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { installedGateway } from "./support.js";

const blocks = readdirSync("blocks").filter((name) => name.endsWith(".yaml"));
const UNREACHABLE = /^coffer: The database is unavailable/;

/** A value of the right form for a variable. */
function sample(name: string) {
  if (/DATABASE/.test(name)) return "postgres://coffer@127.0.0.1/coffer";
  if (name === "FEISHU_APP_ID") return "cli_0123456789abcdef";
  if (/URL|ROOT|PROXY/.test(name)) return "http://127.0.0.1";
  return /TOKEN/.test(name) ? "123456:sample-token" : "sample-value-1";
}

/** The config is read in full before the database is opened, and this one is a socket that is not there. */
async function problemWith(config: string) {
  const variables = [...config.matchAll(/\$\{(\w+)/g)].map(([, name]) => [name, sample(name)]);
  const gateway = installedGateway({ env: Object.fromEntries(variables) });
  // Folders that a config opens to agents must exist.
  for (const [, path] of config.matchAll(/~\/([\w./-]+)/g))
    mkdirSync(join(gateway.directory, path), { recursive: true });
  const database = `database: postgres://coffer@/coffer?host=${gateway.directory}`;
  const hasOwn = /^database:/m.test(config);
  gateway.configure(hasOwn ? config.replace(/^database:.*/m, database) : `${config}\n${database}`);
  return (await gateway.run(["usage"])).stderr;
}

it.each(blocks)("accepts the config in %s", async (name) => {
  expect(await problemWith(readFileSync(`blocks/${name}`, "utf8"))).toMatch(UNREACHABLE);
});

it("finds blocks, and would notice a wrong one", async () => {
  expect(blocks).not.toEqual([]);
  expect(await problemWith("agents: { a: { type: http } }")).toMatch(/config\.yaml.*unknown/);
});
