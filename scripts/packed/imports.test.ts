import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { runNode } from "./support.js";

// The testkit is for vitest's process alone.
const entryPoints = readdirSync("node_modules/@coffer")
  .filter((folder) => folder !== "testkit")
  .map((folder) => JSON.parse(readFileSync(`node_modules/@coffer/${folder}/package.json`, "utf8")))
  .flatMap(({ name, exports }) => Object.keys(exports).map((path) => name + path.slice(1)));

/** Imports a module in a new process, and gives what that printed, changed or left running. */
async function effectsOf(specifier: string) {
  const { exitCode, output } = runNode(["import-probe.js", specifier]);
  return { code: await exitCode, output: output() };
}

it.each(entryPoints)("does nothing when %s is imported", async (specifier) => {
  expect(await effectsOf(specifier)).toEqual({ code: 0, output: "" });
});

it("can be required from CommonJS", async () => {
  const { exitCode, output } = runNode([
    "--eval",
    `${JSON.stringify(entryPoints)}.forEach((name) => require(name))`,
  ]);
  expect({ code: await exitCode, output: output() }).toEqual({ code: 0, output: "" });
});

it("would notice an import that did something", async () => {
  expect(entryPoints).toContain("@coffer/channel-core");
  const code = `globalThis.leak = setTimeout(() => {}, 500); process.on("SIGINT", () => {})`;
  const { output } = await effectsOf(`data:text/javascript,${code}`);
  expect(output.trim().split("\n")).toEqual(["global leak", "listener SIGINT", "running Timeout"]);
});

it("stops two switchboards on the embedded database, and the process exits by itself", async () => {
  const { exitCode, output } = runNode(["two-switchboards.js"]);
  expect({ code: await exitCode, output: output() }).toEqual({ code: 0, output: "ONE\nTWO\n" });
});
