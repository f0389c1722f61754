import type { SessionConfigOption } from "@agentclientprotocol/sdk";
import { CofferError, isCofferError } from "@coffer/agent-registry";
import { answeredWithin, HANDSHAKE_MS } from "../process/waiting.ts";
import type { Connection } from "./connection.ts";
import type { OpenSession } from "./open-session.ts";

/** A session's choice of model. The protocol has no call for it: it is one of the config options. */
export interface ModelOption {
  readonly id: string;
  readonly current: string;
  readonly choices: readonly { readonly value: string; readonly name: string }[];
}

export function modelOptionOf(
  options: readonly SessionConfigOption[] | null | undefined,
): ModelOption | undefined {
  const option = options?.find(({ category }) => category === "model");
  if (option?.type !== "select") return undefined;
  const choices = option.options.flatMap((choice) => ("group" in choice ? choice.options : [choice]));
  return { id: option.id, current: option.currentValue, choices };
}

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

/** The value that a typed name stands for. A name that is not listed is left for the agent to judge. */
function valueOfModel({ choices }: ModelOption, typed: string): string {
  const by = (key: "value" | "name") =>
    choices.find((choice) => choice[key].toLowerCase() === typed.toLowerCase());
  return (by("value") ?? by("name"))?.value ?? typed;
}
