import { CofferError, type TurnRequest } from "@coffer/agent-registry";
import { type AgentProcess, startProcess } from "../process/agent-process.ts";
import type { ProcessPool } from "../process/pool.ts";
import type { Program } from "../process/program.ts";
import { answeredWithin, INTERRUPT_MS, unlessAborted } from "../process/waiting.ts";
import { connect } from "./connection.ts";
import { openSession, type Session } from "./session.ts";

/** One process of an agent, from before its start, with the sessions of all conversations. */
export interface Host {
  /** False once it has ended, or has failed to start. Make another then. */
  readonly usable: boolean;
  /** Runs `work` in the conversation's session. The process is not evicted meanwhile. */
  use(request: TurnRequest, work: (session: Session) => Promise<void>): Promise<void>;
  release(conversationId: string): Promise<void>;
  stop(): Promise<void>;
}

/** Agents are slow to start and large, so all conversations share one process. */
export function startHost(program: Program, pool: ProcessPool, cwd: string): Host {
  const sessions = new Map<string, Promise<Session>>();
  const stopping = new AbortController();
  let process: AgentProcess | undefined;
  let turns = 0;
  let stopWhenIdle = false;
  let allowEviction: (() => void) | undefined;

  const starting = startProcess(program, { cwd, pool, signal: stopping.signal });
  const connecting = starting.then((started) => {
    process = started;
    countTurns(0);
    return connect(started, program.name);
  });
  connecting.catch(stop);

  async function stop(): Promise<void> {
    stopping.abort(new CofferError("AGENT_STOPPED", `${program.name} was stopped.`));
    await (await starting.catch(() => undefined))?.stop();
  }

  function countTurns(change: number): void {
    turns += change;
    allowEviction ??= process?.hold();
    if (turns > 0) return;
    allowEviction?.();
    allowEviction = undefined;
    if (stopWhenIdle) void stop();
  }

  function sessionFor(request: TurnRequest): Promise<Session> {
    const { id } = request.conversation;
    let session = sessions.get(id);
    if (!session) {
      session = connecting.then((connection) => openSession(connection, request));
      sessions.set(id, session);
      session.catch(() => sessions.delete(id));
    }
    return session;
  }

  return {
    get usable() {
      return !stopping.signal.aborted && process?.alive !== false;
    },
    async use(request, work) {
      countTurns(1);
      try {
        await work(await unlessAborted(sessionFor(request), request.signal));
      } finally {
        countTurns(-1);
      }
    },
    async release(conversationId) {
      const session = await sessions.get(conversationId)?.catch(() => undefined);
      if (!session?.usedTools) return;
      const { connection, state } = session;
      if (connection.capabilities.sessionCapabilities?.close) {
        sessions.delete(conversationId);
        connection.listeners.delete(state.sessionId);
        const closing = connection.request("session/close", { sessionId: state.sessionId });
        await answeredWithin(INTERRUPT_MS, connection.process, closing).catch(() => {});
      } else {
        // Then only the end of the process ends a session's commands, and other turns may finish first.
        stopWhenIdle = true;
        if (turns === 0) await stop();
      }
    },
    stop,
  };
}
