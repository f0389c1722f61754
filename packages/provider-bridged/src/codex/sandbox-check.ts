import type { Program } from "../process/program.ts";
import { sandboxProblem } from "../sandbox/probe.ts";
import { realPath } from "../workspace/paths.ts";
import type { AppServer } from "./app-server.ts";
import * as protocol from "./protocol.ts";

/** Codex links its helpers to its own executable, which may lie behind any number of launchers. */
const FIND_EXECUTABLE = ["/bin/sh", "-c", "command -v apply_patch; true"];

export interface SandboxCheck {
  /** Why its sandbox cannot start, with the remedy. */
  readonly problem?: string;
  readonly executable?: string;
}

/** Has Codex start its sandbox once. It brings its own bubblewrap, so looking at the system would not tell. */
export async function checkSandbox(server: AppServer, program: Program): Promise<SandboxCheck> {
  const probe = { command: FIND_EXECUTABLE, cwd: "/", sandboxPolicy: { type: "readOnly" } };
  const { exitCode, stdout, stderr } = protocol.executed.parse(await server.request("command/exec", probe));
  if (exitCode === 0) return stdout.trim() ? { executable: realPath(stdout.trim()) } : {};
  const remedy = await sandboxProblem(program.env, ["bwrap"]);
  return { problem: remedy ?? `Its sandbox does not start (${stderr.trim()}).` };
}
