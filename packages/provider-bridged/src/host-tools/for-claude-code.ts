import { z } from "zod";
import { CALL_TIMEOUT_MS, type HostTools, SERVER_NAME } from "./host-tools.ts";
import { answerMcp } from "./mcp.ts";

const mcpRequest = z.object({ message: z.unknown() });

/** The fields of `initialize` that have Claude Code reach the tools on its own pipes, with no port or credential. */
export function offerToClaudeCode({ listed }: HostTools): object {
  if (listed.length === 0) return {};
  return {
    sdkMcpServers: [SERVER_NAME],
    sdkMcpServerConfigs: { [SERVER_NAME]: { timeout: CALL_TIMEOUT_MS } },
  };
}

/** Answers the control request `mcp_message`, which wants a response even to a notification. */
export async function answerClaudeCode(tools: HostTools, request: unknown): Promise<object> {
  const answer = await answerMcp(tools, mcpRequest.parse(request).message);
  return { mcp_response: answer ?? { jsonrpc: "2.0", id: 0, result: {} } };
}
