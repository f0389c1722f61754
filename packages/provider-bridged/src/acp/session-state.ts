import type { SessionConfigOption, SessionModeState } from "@agentclientprotocol/sdk";
import { z } from "zod";
import type { AcpOffer } from "../host-tools/for-acp.ts";
import type { Tokens } from "./usage.ts";

export const resumeState = z.object({
  sessionId: z.string(),
  /** The agent has answered a prompt that held the instructions. */
  briefed: z.boolean(),
  /** Digests of the checkouts' instructions that it has been given. */
  guided: z.array(z.string()).optional(),
  /** It has run in a sandbox, so its transcript is in its person's copy of the agent's directory. */
  sandboxed: z.boolean().optional(),
  /** The model to return to, while another is chosen. A resumed session reports only the chosen one. */
  ownModel: z.string().optional(),
  ownEffort: z.string().optional(),
  ownMode: z.string().optional(),
  /** What the session has cost so far. An agent reports only that total. */
  costUsd: z.number().optional(),
});
export type ResumeState = z.infer<typeof resumeState>;

/** A session that the agent has in memory. */
export interface OpenSession extends Choices {
  /** What is stored with the conversation. */
  readonly state: ResumeState;
  readonly offer: AcpOffer;
  /** What its answers have reported so far, if the agent gives running totals. */
  reported?: Tokens;
}

/** One of a session's settings. */
export interface Choice {
  /** Its config option. Without one, a model is set by `session/set_model` and a mode by `session/set_mode`. */
  readonly id: string | undefined;
  current: string;
  readonly choices: readonly { readonly value: string; readonly name: string }[];
}

/** The settings that an agent offers for a session. */
interface Choices {
  model?: Choice;
  effort?: Choice;
  mode?: Choice;
}

interface Said {
  readonly configOptions?: readonly SessionConfigOption[] | null;
  readonly models?: unknown;
  readonly modes?: SessionModeState | null;
}

const modelList = z.object({
  currentModelId: z.string(),
  availableModels: z.array(z.object({ modelId: z.string(), name: z.string() })),
});

/** Finds the settings in what an agent says of a session. Those that it does not mention are left out. */
export function choicesIn(said: Said | undefined): Choices {
  const model = optionOf(said, "model") ?? listedModels(said);
  const mode = optionOf(said, "mode") ?? listedModes(said);
  // Another model may have no effort to choose.
  const effort = said?.configOptions && { effort: optionOf(said, "thought_level") };
  return { ...(model && { model }), ...(mode && { mode }), ...effort };
}

export function namesOf(choice: Choice | undefined): string[] {
  return choice?.choices.map(({ name }) => name) ?? [];
}

function optionOf(said: Said | undefined, wanted: string): Choice | undefined {
  const selects = said?.configOptions?.filter((option) => option.type === "select") ?? [];
  // An agent need not give a category.
  const option =
    selects.find(({ category }) => category === wanted) ??
    selects.find(({ category, id }) => !category && id === wanted);
  if (!option) return undefined;
  const choices = option.options.flatMap((choice) => ("group" in choice ? choice.options : [choice]));
  return { id: option.id, current: option.currentValue, choices };
}

function listedModels(said: Said | undefined): Choice | undefined {
  const list = modelList.safeParse(said?.models).data;
  if (!list) return undefined;
  const choices = list.availableModels.map(({ modelId, name }) => ({ value: modelId, name }));
  return { id: undefined, current: list.currentModelId, choices };
}

function listedModes(said: Said | undefined): Choice | undefined {
  if (!said?.modes) return undefined;
  const choices = said.modes.availableModes.map(({ id, name }) => ({ value: id, name }));
  return { id: undefined, current: said.modes.currentModeId, choices };
}
