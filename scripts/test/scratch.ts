import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Runs Node in a throw-away directory that holds these files. An object is written as JSON. */
export function runAmong(files: Record<string, string | object>, args: string[]) {
  const cwd = mkdtempSync(join(tmpdir(), "coffer-scripts-"));
  try {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), typeof content === "string" ? content : JSON.stringify(content));
    }
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
    return { status, output: stdout + stderr };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
