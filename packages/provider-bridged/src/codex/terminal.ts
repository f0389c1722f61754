import { CofferError, isCofferError } from "@coffer/agent-registry";
import type { Program } from "../process/program.ts";
import { answeredWithin, HANDSHAKE_MS } from "../process/waiting.ts";
import type { TerminalDriver } from "../terminal/hand-over.ts";
import { realPath } from "../workspace/paths.ts";
import { type AppServer, NAME, startAppServer } from "./app-server.ts";
import * as protocol from "./protocol.ts";
import { resumeState } from "./session.ts";
import { untrusted } from "./thread-settings.ts";

/** Codex's terminal program on a conversation's thread, and a terminal's thread copied for a conversation. */
export function codexTerminal(program: Program): TerminalDriver {
  return {
    async command(resume, { workspace }) {
      const thread = resumeState.safeParse(resume).data?.thread;
      if (!thread) {
        throw new CofferError(
          "NO_SESSION",
          `This conversation has no ${NAME} thread. Send it a message in the chat first.`,
        );
      }
      // Agents write in the workspace, so its settings must not count in the terminal either.
      const distrust = `projects={${JSON.stringify(realPath(workspace))}={trust_level="untrusted"}}`;
      // Its shared background server would keep the thread after the terminal has closed.
      return { program, args: ["-c", distrust, "resume", "--no-daemon", "--cd", workspace, "--", thread] };
    },
    async adopt(session, directory, { workspace }) {
      const server = await startAppServer(program, { signal: new AbortController().signal });
      try {
        return await answeredWithin(
          HANDSHAKE_MS,
          server.process,
          fork(server, session, directory, workspace),
        );
      } finally {
        await server.process.stop();
      }
    },
  };
}

async function fork(server: AppServer, session: string | undefined, directory: string, workspace: string) {
  const source = await (session ? threadNamed(server, session) : newestIn(server, directory));
  if (!source) return undefined;
  const forked = await server.request("thread/fork", {
    threadId: source.id,
    cwd: realPath(workspace),
    config: { projects: untrusted(workspace) },
    excludeTurns: true,
    deferGoalContinuation: true,
  });
  const { thread } = protocol.threadOpened.parse(forked);
  return { resume: { thread: thread.id, adopted: true }, title: source.name || source.preview };
}

async function newestIn(server: AppServer, directory: string) {
  const query = {
    cwd: [directory, realPath(directory)],
    sortKey: "updated_at",
    limit: 1,
    modelProviders: [],
  };
  return protocol.threadList.parse(await server.request("thread/list", query)).data[0];
}

async function threadNamed(server: AppServer, threadId: string) {
  try {
    return protocol.threadRead.parse(await server.request("thread/read", { threadId })).thread;
  } catch (error) {
    if (isCofferError(error, "AGENT_REFUSED")) return undefined;
    throw error;
  }
}
