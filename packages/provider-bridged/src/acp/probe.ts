import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Survey } from "../conversation/survey.ts";
import { startProcess } from "../process/agent-process.ts";
import type { Program } from "../process/program.ts";
import { succeedsWithin, unlessAborted } from "../process/waiting.ts";
import { connectTo } from "./connection.ts";
import { openSession } from "./open-session.ts";
import { namesOf } from "./session-state.ts";
import { COMMANDS_MS, promptCommands } from "./skills.ts";

/**
 * An agent names its models and commands only within a session, so this opens one in an empty directory, and
 * gives it no prompt.
 */
export async function probe(
  program: Program,
  signal: AbortSignal,
  wanted: "models" | "skills",
): Promise<Survey> {
  const cwd = await mkdtemp(join(tmpdir(), "coffer-models-"));
  try {
    const connection = await connectTo(await startProcess(program, { cwd, signal }), program.name, signal);
    try {
      const { model } = await unlessAborted(openSession(connection, { workspace: cwd }), signal);
      if (wanted === "skills") await succeedsWithin(COMMANDS_MS, connection.commands.announced);
      return { models: namesOf(model), skills: promptCommands(connection.commands.latest) };
    } finally {
      await connection.process.stop();
    }
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}
