import type { SessionConfigOption } from "@agentclientprotocol/sdk";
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
});
export type ResumeState = z.infer<typeof resumeState>;

/** A session that the agent has in memory. */
export interface OpenSession {
  /** What is stored with the conversation. */
  readonly state: ResumeState;
  readonly offer: AcpOffer;
  model: ModelOption | undefined;
  /** What its answers have reported so far, if the agent gives running totals. */
  reported?: Tokens;
}

/** A session's choice of model. */
export interface ModelOption {
  /** Its config option. An agent that has none is told by `session/set_model`, an earlier draft's call. */
  readonly id: string | undefined;
  readonly current: string;
  readonly choices: readonly { readonly value: string; readonly name: string }[];
}

const modelList = z.object({
  currentModelId: z.string(),
  availableModels: z.array(z.object({ modelId: z.string(), name: z.string() })),
});

/** Finds the choice of model in what an agent says of a session. */
export function modelOptionOf(
  said: { configOptions?: readonly SessionConfigOption[] | null; models?: unknown } | undefined,
): ModelOption | undefined {
  const option = said?.configOptions?.find(({ category }) => category === "model");
  if (option?.type === "select") {
    const choices = option.options.flatMap((choice) => ("group" in choice ? choice.options : [choice]));
    return { id: option.id, current: option.currentValue, choices };
  }
  const list = modelList.safeParse(said?.models).data;
  if (!list) return undefined;
  const choices = list.availableModels.map(({ modelId, name }) => ({ value: modelId, name }));
  return { id: undefined, current: list.currentModelId, choices };
}
