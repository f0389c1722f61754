import { z } from "zod";
import { type HostTools, SERVER_NAME, type ToolResult } from "./host-tools.ts";

/** Newest first. Listing and calling tools is the same in all of them. */
const VERSIONS = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];

const INVALID_REQUEST = -32600;
const METHOD_NOT_FOUND = -32601;

const mcpMessage = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  method: z.string(),
  params: z
    .object({
      protocolVersion: z.string().optional(),
      name: z.string().optional(),
      arguments: z.unknown().optional(),
    })
    .nullish(),
});

/** What an MCP client is served. */
export interface Served {
  list(): HostTools["listed"];
  call(name: string, input: unknown): Promise<ToolResult>;
}

/**
 * Answers one MCP message, or resolves undefined for a notification. The SDK's server is not used, since
 * loading it would delay every gateway's first turn for the sake of four methods.
 */
export async function answerMcp(served: Served, message: unknown): Promise<object | undefined> {
  const { data } = mcpMessage.safeParse(message);
  if (!data)
    return { jsonrpc: "2.0", id: null, error: { code: INVALID_REQUEST, message: "Invalid request" } };
  const { id, method, params } = data;
  if (id === undefined) return undefined;
  const answer = (result: object) => ({ jsonrpc: "2.0", id, result });
  switch (method) {
    case "initialize":
      return answer({
        protocolVersion: VERSIONS.find((version) => version === params?.protocolVersion) ?? VERSIONS[0],
        capabilities: { tools: {} },
        serverInfo: { name: SERVER_NAME, version: "1" },
      });
    case "ping":
      return answer({});
    case "tools/list":
      // Otherwise Claude Code shows the model only their names, until it searches for them.
      return answer({
        tools: served.list().map((tool) => ({ ...tool, _meta: { "anthropic/alwaysLoad": true } })),
      });
    case "tools/call":
      return answer(await served.call(params?.name ?? "", params?.arguments ?? {}));
    default:
      return { jsonrpc: "2.0", id, error: { code: METHOD_NOT_FOUND, message: "Method not found" } };
  }
}
