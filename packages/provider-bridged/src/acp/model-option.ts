import type { SessionConfigOption } from "@agentclientprotocol/sdk";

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

/** The value that a typed name stands for. A name that is not listed is left for the agent to judge. */
export function valueOfModel({ choices }: ModelOption, typed: string): string {
  const by = (key: "value" | "name") =>
    choices.find((choice) => choice[key].toLowerCase() === typed.toLowerCase());
  return (by("value") ?? by("name"))?.value ?? typed;
}
