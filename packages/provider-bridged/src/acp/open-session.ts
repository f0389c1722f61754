import { CofferError, isCofferError } from "@coffer/agent-registry";
import { z } from "zod";
import { answeredWithin, HANDSHAKE_MS } from "../process/waiting.ts";
import type { Connection } from "./connection.ts";
import { type ModelOption, modelOptionOf } from "./model-option.ts";

export const resumeState = z.object({
  sessionId: z.string(),
  /** The agent has answered a prompt that held the instructions. */
  briefed: z.boolean(),
  /** The model to return to, while another is chosen. A resumed session reports only the chosen one. */
  ownModel: z.string().optional(),
});
type ResumeState = z.infer<typeof resumeState>;

/** A session that the agent has in memory. */
export interface OpenSession {
  /** What is stored with the conversation. */
  readonly state: ResumeState;
  model: ModelOption | undefined;
}

/** Resumes the stored session, or starts one. */
export async function openSession(
  connection: Connection,
  cwd: string,
  stored?: ResumeState,
): Promise<OpenSession> {
  const opening = stored ? resume(connection, cwd, stored) : start(connection, cwd);
  const opened = await answeredWithin(HANDSHAKE_MS, connection.process, opening);
  connection.sessions.set(opened.state.sessionId, opened);
  return opened;
}

async function start(connection: Connection, cwd: string): Promise<OpenSession> {
  const { sessionId, configOptions } = await connection.request("session/new", { cwd, mcpServers: [] });
  return { state: { sessionId, briefed: false }, model: modelOptionOf(configOptions) };
}

async function resume(connection: Connection, cwd: string, state: ResumeState): Promise<OpenSession> {
  const { sessionId } = state;
  const open = connection.sessions.get(sessionId);
  if (open) return open;
  const { sessionCapabilities, loadSession } = connection.capabilities;
  let cause = "it keeps no sessions";
  if (sessionCapabilities?.resume || loadSession) {
    try {
      // Loading replays the history as updates. Nothing listens to the session yet, so they are dropped.
      const method = sessionCapabilities?.resume ? "session/resume" : "session/load";
      const resumed = await connection.request(method, { cwd, mcpServers: [], sessionId });
      return { state, model: modelOptionOf(resumed?.configOptions) };
    } catch (error) {
      if (!isCofferError(error, "AGENT_REFUSED")) throw error;
      cause = error.message;
    }
  }
  // A session that never got an answer had nothing to lose.
  if (!state.briefed) return start(connection, cwd);
  throw new CofferError("AGENT_CANNOT_RESUME", cause);
}
