// Fails when the workspace in the current directory crosses one of its boundaries. The arrows say what a
// package.json may name, and turbo and Biome hold every import to what it does name. Inside a package or an
// app there is no import cycle, and the core's folders are floors.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { arrowFaults, CORE } from "./arrows.ts";
import { floorFaults } from "./floors.ts";
import { cycleFaults, importGraph } from "./imports.ts";

const PLATFORM_OR_AGENT =
  /telegram|grammy|seatalk|slack|discord|feishu|\blark|whatsapp|xmpp|claude|anthropic|codex|openai|gemini|qwen/i;

function nameFaults(directory: string): string[] {
  return readdirSync(directory, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts"))
    .flatMap((file) => {
      const path = join(directory, file);
      const name = PLATFORM_OR_AGENT.exec(readFileSync(path, "utf8"))?.[0];
      return name ? `${path} names "${name}". The core knows no platform and no agent.` : [];
    });
}

function toolFaults(tool: string, ...args: string[]): string[] {
  const { status, stdout, stderr, error } = spawnSync(
    join(import.meta.dirname, "../../node_modules/.bin", tool),
    args,
    { encoding: "utf8", env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1", NO_COLOR: "1" } },
  );
  return status === 0 ? [] : [error?.message ?? stdout + stderr];
}

function importFaults(directory: string): string[] {
  const isCore = directory === sourceOf("channel-core");
  const graph = importGraph(directory);
  return [...cycleFaults(graph), ...(isCore ? floorFaults(directory, graph) : [])];
}

const libraries = readdirSync("packages");
const sourceOf = (folder: string): string => join("packages", folder, "src");
const rules = "scripts/boundaries/library-rules.jsonc";
const faults = [
  ...libraries.flatMap((folder) =>
    arrowFaults(folder, JSON.parse(readFileSync(join("packages", folder, "package.json"), "utf8"))),
  ),
  ...CORE.map(sourceOf).flatMap(nameFaults),
  ...["packages", "apps"]
    .flatMap((group) => readdirSync(group).map((folder) => join(group, folder, "src")))
    .flatMap(importFaults),
  ...toolFaults("turbo", "boundaries"),
  ...toolFaults("biome", "lint", `--config-path=${rules}`, ...libraries.map(sourceOf)),
];

for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
