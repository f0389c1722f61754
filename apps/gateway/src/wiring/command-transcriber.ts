import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CofferError, errorMessage, readBounded } from "@coffer/agent-registry";
import type { Transcriber } from "@coffer/channel-core";
import type { Config } from "../config/load-config.ts";

const MAX_OUTPUT_BYTES = 1024 * 1024;
const CAUSE_CHARACTERS = 300;

/** Runs the operator's program on a file that holds the voice note. */
export function commandTranscriber(
  [program = "", ...args]: readonly string[],
  env: Config["environment"],
): Transcriber {
  return async ({ name = "", content }, signal) => {
    const cwd = await mkdtemp(join(tmpdir(), "coffer-voice-"));
    try {
      // The sender chooses the name, so only its extension is kept.
      const path = join(cwd, `voice${/\.[a-z\d]{1,5}$/i.exec(name)?.[0] ?? ".ogg"}`);
      await writeFile(path, content);
      signal.throwIfAborted();
      return await run(program, [...args, path], { cwd, env }, signal);
    } finally {
      await rm(cwd, { recursive: true, force: true });
    }
  };
}

async function run(
  program: string,
  args: readonly string[],
  options: { readonly cwd: string; readonly env: Config["environment"] },
  signal: AbortSignal,
): Promise<string> {
  // In a process group of its own, so that a script's children end with it.
  const child = spawn(program, args, { ...options, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  await once(child, "spawn").catch((error: unknown) => {
    throw new CofferError("NO_TRANSCRIBER", {
      en: `the program in transcription.command could not be started (${errorMessage(error)})`,
      zh: `无法启动 transcription.command 中的程序（${errorMessage(error)}）`,
    });
  });
  let complaints = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    complaints = (complaints + text).slice(-CAUSE_CHARACTERS);
  });
  try {
    const [output, [code, killedBy]] = await Promise.all([
      readBounded(child.stdout, MAX_OUTPUT_BYTES),
      once(child, "close", { signal }),
    ]);
    if (output && code === 0) return output.toString();
    const cause = output ? `${code ?? killedBy}: ${complaints.trim().split("\n").at(-1)}` : "> 1 MB";
    throw new CofferError("TRANSCRIPTION_FAILED", {
      en: `the transcription command failed (${cause})`,
      zh: `转写命令执行失败（${cause}）`,
    });
  } finally {
    try {
      process.kill(-Number(child.pid), "SIGKILL");
    } catch {
      // All of it has ended by itself.
    }
  }
}
