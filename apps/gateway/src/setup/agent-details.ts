import type { AgentDetails } from "@coffer/agent-registry";

/** What an agent says of itself, as sentences. It is empty for an agent that says nothing. */
export function describeAgent({ version, payer, sandboxed }: AgentDetails = {}): string {
  return [
    version && `Version ${version}.`,
    payer && `Paid for by ${payer}.`,
    sandboxed !== undefined && `Its sandbox is ${sandboxed ? "on" : "off"}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
