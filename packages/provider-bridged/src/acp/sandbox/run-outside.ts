import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Tree } from "@coffer/agent-registry";
import { readBounded } from "@coffer/agent-registry";
import { z } from "zod";
import { commandApproval, inDirectory } from "../../conversation/approvals.ts";
import { succeedsWithin } from "../../process/waiting.ts";
import { realPath } from "../../workspace/paths.ts";
import { Occupant } from "./occupant.ts";

const MAX_REQUEST_BYTES = 128 * 1024;
const DRAIN_MS = 500;

const wish = z.object({ command: z.string(), cwd: z.string(), session: z.string().optional() });

interface Outside {
  readonly occupants: readonly Occupant[];
  readonly env: Readonly<Record<string, string>>;
  branch(): Tree;
}

/** Answers the sandbox's `unsandboxed` command. Anything in there can call this, so only the owner's yes counts. */
export async function runOutside(
  request: IncomingMessage,
  response: ServerResponse,
  { occupants, env, branch }: Outside,
): Promise<void> {
  const refuse = (reason: string) => void response.writeHead(403).end(`${reason}\n`);
  const body = await readBounded(request, MAX_REQUEST_BYTES);
  if (!body) return refuse("The command is too long.");
  const { command, cwd: given, session } = wish.parse(JSON.parse(body.toString()));
  if (!command.trim()) return refuse("Usage: unsandboxed 'COMMAND'");
  const cwd = realPath(given);
  if (!existsSync(cwd)) return refuse(`${given} exists only in the sandbox. Run this from the workspace.`);

  const abandoned = new AbortController();
  response.once("close", () => abandoned.abort());
  const occupant =
    occupants.find(({ sessionId }) => session && sessionId === session) ?? Occupant.likeliest(occupants);
  const withdrawn = AbortSignal.any([abandoned.signal, occupant?.left ?? AbortSignal.abort()]);
  const approval = { tool: "unsandboxed", ...commandApproval(command, [inDirectory(cwd)]), unconfined: true };
  if (!occupant || !(await occupant.owner.approve(approval, withdrawn)) || withdrawn.aborted) {
    return refuse("The owner did not allow this command to leave the sandbox.");
  }
  if (realPath(cwd) !== cwd) return refuse(`${cwd} has become a link since the owner was asked.`);

  const tree = branch();
  occupant.adopt(tree);
  const child = spawn("/usr/bin/env", ["bash", "-c", command], {
    cwd,
    env: { ...env, ...tree.mark },
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const stop = () => void tree.endTree();
  abandoned.signal.addEventListener("abort", stop);
  response.writeHead(200, { trailer: "status" }).flushHeaders();
  const streams = [child.stdout, child.stderr];
  for (const stream of streams) stream.pipe(response, { end: false });
  const closed = new Promise((resolve) => child.once("close", resolve));
  const [status] = await once(child, "exit");
  // What it left in the background may hold the pipes open.
  await succeedsWithin(DRAIN_MS, closed);
  abandoned.signal.removeEventListener("abort", stop);
  for (const stream of streams) stream.unpipe(response).resume();
  response.addTrailers({ status: String(status ?? 1) });
  response.end();
}
