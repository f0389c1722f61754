import type { ApprovalRequest } from "@coffer/agent-registry";

/** The request for a sandboxed command to reach a host. Its allowance is the same for every agent. */
export function hostApproval(host: string): ApprovalRequest {
  const name = host.toLowerCase();
  return {
    tool: "Network",
    detail: name,
    reason: "A command in the sandbox wants to connect to this host.",
    allowance: { key: `host:${name}`, covers: `any connection to ${name} from the sandbox` },
  };
}

/** Whether `host` is among the policy's, where `*.example.com` stands for that domain's subdomains. */
export function isListedHost(hosts: readonly string[], host: string): boolean {
  const name = host.toLowerCase();
  return hosts
    .map((listed) => listed.toLowerCase())
    .some((listed) => (listed.startsWith("*.") ? name.endsWith(listed.slice(1)) : name === listed));
}
