import { CofferError } from "@coffer/agent-registry";

/** One error for all that a schema found wrong with an adapter's options. Each message follows its option's name. */
export function invalidOptions(
  platform: string,
  issues: readonly { readonly path: readonly PropertyKey[]; readonly message: string }[],
): CofferError {
  const problems = issues.map(({ path, message }) => `${path.join(".")} ${message}`);
  return new CofferError("INVALID_OPTION", `${platform}: ${problems.join("; ")}.`);
}
