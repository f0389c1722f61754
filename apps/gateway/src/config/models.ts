import type { builtinPlugin } from "@coffer/provider-builtin";
import type { Variables } from "../home/variables.ts";
import type { Mistakes } from "./mistakes.ts";
import { validate } from "./validate.ts";

export type Models = Parameters<typeof builtinPlugin>[0];

/** The `models:` section or, without one, what the API keys among the variables offer. */
export async function readModels(
  section: unknown,
  variables: Variables,
  mistakes: Mistakes,
): Promise<Models> {
  const { modelsFromEnvironment, modelsSchema } = await import("@coffer/provider-builtin");
  if (section === undefined) return modelsFromEnvironment(variables);
  const models = validate(modelsSchema, section, { path: ["models"], mistakes });
  mistakes.throwIfAny();
  return models ?? {};
}
