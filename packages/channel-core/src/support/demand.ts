import { CofferError } from "@coffer/agent-registry";

/** Throws `INVALID_OPTION` unless the rule holds. */
export function demand(holds: boolean, option: string, rule: string): void {
  if (!holds) throw new CofferError("INVALID_OPTION", `${option} must be ${rule}.`);
}
