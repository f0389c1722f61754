import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const SCRIPT = fileURLToPath(new URL("writer.ts", import.meta.url));

export function startWriter(...args: string[]) {
  const child = spawn(process.execPath, ["--conditions=@coffer/source", SCRIPT, ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const lines: string[] = [];
  createInterface(child.stdout).on("line", (line) => lines.push(line));
  const closed = once(child, "close");
  const kill = async () => {
    child.kill("SIGKILL");
    await closed;
  };
  onTestFinished(kill);
  return {
    child,
    lines,
    closed,
    kill,
    committed: () => lines.flatMap((line) => /^committed (.*)/.exec(line)?.[1] ?? []),
  };
}
