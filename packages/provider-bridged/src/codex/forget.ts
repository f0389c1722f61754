import { isCofferError, type Json, removeDirectory } from "@coffer/agent-registry";
import { sessionFiles } from "../members/session-files.ts";
import type { Program } from "../process/program.ts";
import { answeredWithin, HANDSHAKE_MS } from "../process/waiting.ts";
import { startAppServer } from "./app-server.ts";
import { resumeState } from "./session.ts";

/** Has Codex delete these threads, since it also keeps them in databases of its own. */
export async function forgetThreads(program: Program, home: string, states: readonly Json[]): Promise<void> {
  const threads = states.flatMap((state) => resumeState.safeParse(state).data?.thread ?? []);
  const files = sessionFiles(home, threads);
  if (files.length === 0) return;
  const server = await startAppServer(program, { signal: new AbortController().signal });
  try {
    for (const threadId of threads.filter((id) => files.some((file) => file.includes(id)))) {
      await answeredWithin(HANDSHAKE_MS, server.process, server.request("thread/delete", { threadId })).catch(
        (error: unknown) => {
          // An erasure that was cut short may have left only a stray file.
          if (!isCofferError(error, "AGENT_REFUSED") || !/no rollout|not found/i.test(error.message))
            throw error;
        },
      );
    }
  } finally {
    await server.process.stop();
  }
  for (const file of files) await removeDirectory(file);
}
