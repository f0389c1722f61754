import { CofferError, isCofferError, type TurnRequest } from "@coffer/agent-registry";
import { z } from "zod";
import { answeredWithin, HANDSHAKE_MS } from "../process/waiting.ts";
import type { Connection } from "./connection.ts";
import { type ModelOption, modelOptionOf, valueOfModel } from "./model-option.ts";

const resumeState = z.object({
  sessionId: z.string(),
  /** The agent has answered a prompt that held the instructions. */
  briefed: z.boolean(),
  /** The model to return to, while another is chosen. A resumed session reports only the chosen one. */
  ownModel: z.string().optional(),
});

/** A conversation, open in one process. */
export interface Session {
  readonly connection: Connection;
  /** What is stored with the conversation. */
  readonly state: z.infer<typeof resumeState>;
  model: ModelOption | undefined;
  /** Why it had to start afresh, until the owner has been told. */
  lostBecause?: string;
  /** It has used a tool, which may have left something running. */
  usedTools?: boolean;
}

/** Resumes the conversation's session, or else starts one. */
export async function openSession(connection: Connection, request: TurnRequest): Promise<Session> {
  const inTime = <T>(answer: Promise<T>) => answeredWithin(HANDSHAKE_MS, connection.process, answer);
  const place = { cwd: request.workspace, mcpServers: [] };
  const { sessionCapabilities, loadSession } = connection.capabilities;
  const stored = resumeState.safeParse(request.conversation.resume).data;
  let lostBecause = "it keeps no sessions";
  if (stored && (sessionCapabilities?.resume || loadSession)) {
    try {
      // Loading replays the history as updates. Nothing listens to the session yet, so they are dropped.
      const method = sessionCapabilities?.resume ? "session/resume" : "session/load";
      const resumed = await inTime(connection.request(method, { ...place, sessionId: stored.sessionId }));
      return { connection, state: stored, model: modelOptionOf(resumed?.configOptions) };
    } catch (error) {
      if (!isCofferError(error, "AGENT_REFUSED")) throw error;
      lostBecause = error.message;
    }
  }
  const { sessionId, configOptions } = await inTime(connection.request("session/new", place));
  return {
    connection,
    state: { sessionId, briefed: false },
    model: modelOptionOf(configOptions),
    // A session that never got an answer had nothing to lose.
    lostBecause: stored?.briefed ? lostBecause : undefined,
  };
}

/** Puts the session on `wanted`, or back on the agent's own model. */
export async function chooseModel(session: Session, wanted: string | undefined): Promise<void> {
  const { connection, state } = session;
  const target = wanted ?? state.ownModel;
  if (target === undefined) return;
  state.ownModel ??= session.model?.current;
  const refusal = await setModel(session, target);
  // Forgotten when refused too, or a default that the agent has dropped would fail every turn.
  if (wanted === undefined) state.ownModel = undefined;
  if (refusal !== undefined) {
    throw new CofferError("UNKNOWN_MODEL", `${connection.name} cannot use the model "${target}": ${refusal}`);
  }
}

/** Resolves to the agent's reason if it refuses. */
async function setModel(session: Session, name: string): Promise<string | undefined> {
  const { connection, state, model } = session;
  if (!model) return "it offers no choice of model.";
  const value = valueOfModel(model, name);
  if (value === model.current) return undefined;
  try {
    const change = { sessionId: state.sessionId, configId: model.id, value };
    const changing = connection.request("session/set_config_option", change);
    const { configOptions } = await answeredWithin(HANDSHAKE_MS, connection.process, changing);
    session.model = modelOptionOf(configOptions) ?? { ...model, current: value };
    return undefined;
  } catch (error) {
    if (isCofferError(error, "AGENT_REFUSED")) return error.message;
    throw error;
  }
}
