import type { HostTool } from "@coffer/agent-registry";
import type { ToolEndpoint } from "./endpoint.ts";
import { CALL_TIMEOUT_MS, HostTools, SERVER_NAME } from "./host-tools.ts";

/** One thread's tools. Threads share a process, so each has a credential of its own. */
export interface CodexOffer {
  readonly tools: HostTools;
  /** The thread's settings, with the server added. */
  readonly settings: object;
  revoke(): void;
}

export async function offerToCodex(
  endpoint: ToolEndpoint,
  given: readonly HostTool[] | undefined,
  settings: object,
): Promise<CodexOffer> {
  const tools = new HostTools(given);
  if (tools.listed.length === 0) return { tools, settings, revoke() {} };
  const { url, authorization, revoke } = await endpoint.grant(tools);
  const server = {
    url,
    http_headers: { Authorization: authorization },
    tool_timeout_sec: CALL_TIMEOUT_MS / 1000,
    // The tools ask the owner themselves.
    default_tools_approval_mode: "approve",
    // A script that calls one would be cut short after 30 seconds, and its model left to poll for the result.
    omit_tools_from: ["code_mode", "deferred"],
  };
  const config = { ...Object(settings).config, [`mcp_servers.${SERVER_NAME}`]: server };
  return { tools, settings: { ...settings, config }, revoke };
}
