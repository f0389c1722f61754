import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { root } from "../markdown.ts";

const read = (...path: string[]) => readFileSync(join(root, ...path), "utf8");
const manifest = JSON.parse(read("package.json"));

// Installed from a git URL, the root package stands in for the gateway, and npm is what reads it.
it("depends on the same versions as the gateway", () => {
  const names = Object.keys(JSON.parse(read("apps/gateway/package.json")).dependencies);
  const versionOf = (name: string) =>
    JSON.parse(read("apps/gateway/node_modules", name, "package.json")).version;
  expect(manifest.dependencies).toEqual(Object.fromEntries(names.map((name) => [name, versionOf(name)])));
});

it("uses no specifier that only pnpm knows", () => {
  expect(JSON.stringify(manifest.devDependencies)).not.toMatch(/catalog:|workspace:/);
});
