import { CofferError } from "@coffer/agent-registry";
import { answeredWithin, HANDSHAKE_MS } from "../process/waiting.ts";
import type { Connection } from "./connection.ts";
import type { Choice, OpenSession } from "./session-state.ts";

/** Offered for every agent, since each names its own only within a session. */
export const EFFORTS: readonly string[] = ["low", "medium", "high"];

/** Puts the session on the effort `wanted`, or back on its own. */
export async function chooseEffort(
  connection: Connection,
  { state, effort }: OpenSession,
  wanted: string | undefined,
): Promise<void> {
  const find = (name: string | undefined) =>
    effort?.choices.find(({ value }) => value.toLowerCase() === name?.toLowerCase())?.value;
  const value = find(wanted ?? state.ownEffort);
  if (wanted !== undefined && value === undefined) throw unknownEffort(connection.name, wanted, effort);
  if (wanted !== undefined) state.ownEffort ??= effort?.current;
  if (effort && value !== undefined) await choose(connection, state.sessionId, effort, value);
  if (wanted === undefined) state.ownEffort = undefined;
}

/** Puts the session in the agent's plan mode, or back in the mode that it had before. */
export async function chooseMode(
  connection: Connection,
  { state, mode }: OpenSession,
  planning: boolean,
): Promise<void> {
  if (!planning) {
    if (mode && state.ownMode) await choose(connection, state.sessionId, mode, state.ownMode);
    state.ownMode = undefined;
    return;
  }
  const plan = mode?.choices.find(({ value, name }) => [value, name.toLowerCase()].includes("plan"));
  if (!mode || !plan) {
    throw new CofferError("NO_PLAN_MODE", {
      en: `${connection.name} has no plan mode, so the message was not sent to it. Turn plan mode off.`,
      zh: `${connection.name} 没有计划模式，因此这条消息没有发送给它。请关闭计划模式。`,
    });
  }
  state.ownMode ??= mode.current;
  await choose(connection, state.sessionId, mode, plan.value);
}

/** Always sent: an agent may have changed either by itself, as when a plan is approved. */
async function choose(
  connection: Connection,
  sessionId: string,
  choice: Choice,
  value: string,
): Promise<void> {
  const changing: Promise<unknown> =
    choice.id === undefined
      ? connection.request("session/set_mode", { sessionId, modeId: value })
      : connection.request("session/set_config_option", { sessionId, configId: choice.id, value });
  await answeredWithin(HANDSHAKE_MS, connection.process, changing);
  choice.current = value;
}

function unknownEffort(agent: string, wanted: string, effort: Choice | undefined): CofferError {
  const levels = ["default", ...(effort?.choices.map(({ value }) => value) ?? [])];
  const offered = [...new Set(levels)].join(", ");
  return new CofferError("UNKNOWN_EFFORT", {
    en: `${agent} has no effort "${wanted}" for this model. Choose from: ${offered}.`,
    zh: `${agent} 的这个模型没有“${wanted}”这一推理强度。可选：${offered}。`,
  });
}
