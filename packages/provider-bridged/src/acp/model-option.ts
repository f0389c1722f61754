import { CofferError, isCofferError } from "@coffer/agent-registry";
import { answeredWithin, HANDSHAKE_MS } from "../process/waiting.ts";
import type { Connection } from "./connection.ts";
import { type ModelOption, modelOptionOf, type OpenSession } from "./session-state.ts";

/** Puts the session on `wanted`, or back on the agent's own model. */
export async function chooseModel(
  connection: Connection,
  session: OpenSession,
  wanted: string | undefined,
): Promise<void> {
  const { state } = session;
  const target = wanted ?? state.ownModel;
  if (target === undefined) return;
  state.ownModel ??= session.model?.current;
  const refusal = await setModel(connection, session, target);
  // Forgotten when refused too, or a default that the agent has dropped would fail every turn.
  if (wanted === undefined) state.ownModel = undefined;
  if (refusal !== undefined) {
    throw new CofferError("UNKNOWN_MODEL", `${connection.name} cannot use the model "${target}": ${refusal}`);
  }
}

/** Resolves to the agent's reason if it refuses. */
async function setModel(
  connection: Connection,
  session: OpenSession,
  name: string,
): Promise<string | undefined> {
  const { state, model } = session;
  if (!model) return "it offers no choice of model.";
  const value = valueOfModel(model, name);
  if (value === model.current) return undefined;
  try {
    const { sessionId } = state;
    const changing =
      model.id === undefined
        ? connection.extension("session/set_model", { sessionId, modelId: value })
        : connection.request("session/set_config_option", { sessionId, configId: model.id, value });
    const answer = await answeredWithin(HANDSHAKE_MS, connection.process, changing);
    session.model = modelOptionOf(Object(answer)) ?? { ...model, current: value };
    return undefined;
  } catch (error) {
    if (isCofferError(error, "AGENT_REFUSED")) return error.message;
    throw error;
  }
}

/** The value that a typed name stands for. A name that is not listed is left for the agent to judge. */
function valueOfModel({ choices }: ModelOption, typed: string): string {
  const by = (key: "value" | "name") =>
    choices.find((choice) => choice[key].toLowerCase() === typed.toLowerCase());
  return (by("value") ?? by("name"))?.value ?? typed;
}
