import type { Switchboard } from "@coffer/channel-core";

// Letter case is ignored, or a filter for "Home" would find nothing and look like a true answer.
// An unknown name is kept as typed, since history also holds names that have left the config.

/** The channel that an operator means, in any letter case, and also as the audit log writes it. */
export function channelNamed(switchboard: Switchboard, typed: string): string {
  const names = switchboard.health().map(({ name }) => name);
  return spelledAs(names, typed.replace(/^channel:/, ""));
}

/** The agent that an operator means, among those that have taken a turn. */
export async function agentNamed({ store }: Switchboard, typed: string): Promise<string> {
  const keys = (await store.usage({})).map(({ agentKey }) => agentKey);
  return spelledAs(keys, typed);
}

function spelledAs(names: readonly string[], typed: string): string {
  if (names.includes(typed)) return typed;
  return names.find((name) => name.toLowerCase() === typed.toLowerCase()) ?? typed;
}
