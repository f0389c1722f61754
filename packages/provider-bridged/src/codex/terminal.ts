import { CofferError, isCofferError } from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";
import type { Program } from "../process/program.ts";
import { answeredWithin, HANDSHAKE_MS } from "../process/waiting.ts";
import { isListedHost } from "../sandbox/hosts.ts";
import type { TerminalDriver } from "../terminal/hand-over.ts";
import { realPath } from "../workspace/paths.ts";
import { type AppServer, NAME, startAppServer } from "./app-server.ts";
import { permissionsOf } from "./open-thread.ts";
import * as protocol from "./protocol.ts";
import { resumeState } from "./session.ts";
import { untrusted } from "./thread-settings.ts";

/** Codex's terminal program on a conversation's thread, and a terminal's thread copied for a conversation. */
export function codexTerminal(options: BridgeOptions, program: Program): TerminalDriver {
  return {
    async command(resume, workplace, signal) {
      const thread = resumeState.safeParse(resume).data?.thread;
      if (!thread) {
        throw new CofferError(
          "NO_SESSION",
          `This conversation has no ${NAME} thread. Send it a message in the chat first.`,
        );
      }
      const server = await startAppServer(program, { signal });
      const { confinement, permissions } = await permissionsOf(
        server,
        { options, program },
        workplace,
      ).finally(() => server.process.stop());
      // Nobody can be asked about a host here, so a command that needs another must leave the sandbox.
      if (confinement) confinement.network.mayReach = async (host) => isListedHost(confinement.hosts, host);
      const settings = Object.entries(permissions.config).flatMap(([key, value]) => [
        "-c",
        `${key}=${toml(value)}`,
      ]);
      // Its shared background server would keep the thread after the terminal has closed.
      const args = [...settings, "resume", "--no-daemon", "--cd", workplace.workspace, "--", thread];
      return { program, args, remove: confinement?.remove };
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

/** A value as inline TOML, which spells all but tables as JSON does. */
function toml(value: unknown): string {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}=${toml(inner)}`)}}`;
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
