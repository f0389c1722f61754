import type { Approval } from "../conversation/asker.ts";

/** The request for a sandboxed command to reach a host. Its allowance is the same for every agent. */
export function hostApproval(host: string): Approval {
  const name = host.toLowerCase();
  return {
    tool: "Network",
    detail: name,
    reason: {
      en: "A command in the sandbox wants to connect to this host.",
      zh: "沙箱中的命令想要连接这个主机。",
    },
    allowance: {
      key: `host:${name}`,
      covers: { en: `any connection to ${name} from the sandbox`, zh: `从沙箱到 ${name} 的所有连接` },
    },
  };
}

/** Whether `host` is among the policy's, where `*.example.com` stands for that domain's subdomains. */
export function isListedHost(hosts: readonly string[], host: string): boolean {
  const name = host.toLowerCase();
  return hosts
    .map((listed) => listed.toLowerCase())
    .some((listed) => (listed.startsWith("*.") ? name.endsWith(listed.slice(1)) : name === listed));
}
