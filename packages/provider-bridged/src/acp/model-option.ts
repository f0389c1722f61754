import { CofferError, isCofferError } from "@coffer/agent-registry";
import { joinWords, type Words } from "../conversation/words.ts";
import { answeredWithin, HANDSHAKE_MS } from "../process/waiting.ts";
import type { Connection } from "./connection.ts";
import { type Choice, choicesIn, type OpenSession } from "./session-state.ts";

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
    const problem = {
      en: `${connection.name} cannot use the model "${target}": `,
      zh: `${connection.name} 无法使用模型“${target}”：`,
    };
    throw new CofferError("UNKNOWN_MODEL", joinWords([problem, refusal], ""));
  }
}

/** Resolves to the agent's reason if it refuses. */
async function setModel(
  connection: Connection,
  session: OpenSession,
  name: string,
): Promise<Words | undefined> {
  const { state, model } = session;
  if (!model) return { en: "it offers no choice of model.", zh: "它不支持选择模型。" };
  const value = valueOfModel(model, name);
  if (value === model.current) return undefined;
  try {
    const { sessionId } = state;
    const changing =
      model.id === undefined
        ? connection.extension("session/set_model", { sessionId, modelId: value })
        : connection.request("session/set_config_option", { sessionId, configId: model.id, value });
    const answer = await answeredWithin(HANDSHAKE_MS, connection.process, changing);
    model.current = value;
    Object.assign(session, choicesIn(Object(answer)));
    return undefined;
  } catch (error) {
    if (isCofferError(error, "AGENT_REFUSED")) return error.message;
    throw error;
  }
}

/** The value that a typed name stands for. A name that is not listed is left for the agent to judge. */
function valueOfModel({ choices }: Choice, typed: string): string {
  const by = (key: "value" | "name") =>
    choices.find((choice) => choice[key].toLowerCase() === typed.toLowerCase());
  return (by("value") ?? by("name"))?.value ?? typed;
}
