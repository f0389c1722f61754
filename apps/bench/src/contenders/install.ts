import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { OPENCLAW, PEERS } from "../rig/paths.ts";
import type { ContenderName } from "./contender.ts";

const FOLDERS: Partial<Record<ContenderName, string>> = {
  "chat-sdk": PEERS,
  "chat-sdk-drop": PEERS,
  grammy: PEERS,
  openclaw: OPENCLAW,
};

/** Installs what these contenders lack, outside the workspace's own install. Returns the pinned versions. */
export function installPeers(
  contenders: readonly ContenderName[],
  log: (line: string) => void,
): Record<string, string> {
  const versions: Record<string, string> = {};
  for (const folder of new Set(contenders.flatMap((name) => FOLDERS[name] ?? []))) {
    const pins = manifestIn(folder)?.dependencies ?? {};
    const stale = Object.keys(pins).filter(
      (name) => manifestIn(join(folder, "node_modules", name))?.version !== pins[name],
    );
    if (stale.length > 0) {
      log(`Installing ${stale.join(", ")} in ${folder}`);
      const flags = ["--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
      execFileSync("npm", ["install", ...flags], { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
    }
    Object.assign(versions, pins);
  }
  return versions;
}

function manifestIn(folder: string): { version?: string; dependencies?: Record<string, string> } | undefined {
  const file = join(folder, "package.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}
