import type { Item } from "./protocol.ts";

const SHELL_WRAPPER = /^\S+ -l?c (?:'([^']*)'|"([^"\\]*)"|(\S+))$/;

/** How an item shows as a tool call. Undefined for messages, reasoning and whatever else is not one. */
export function toolOf(item: Item): { name: string; detail?: string } | undefined {
  const tool = (name: string, detail?: string | null) => ({ name, detail: detail ?? undefined });
  switch (item.type) {
    case "commandExecution":
      return tool("Shell", item.command?.replace(SHELL_WRAPPER, "$1$2$3"));
    case "fileChange":
      return tool("Edit", item.changes?.map(({ path }) => path).join(", "));
    case "mcpToolCall":
      return tool(mcpToolName(item.server ?? "", item.tool ?? ""));
    case "dynamicToolCall":
    case "collabAgentToolCall":
      return tool(item.tool ?? item.type);
    case "subAgentActivity":
      return item.kind === "started" ? tool("Agent", item.agentPath) : undefined;
    case "webSearch":
      return tool("WebSearch", item.query);
    case "imageView":
      return tool("ViewImage", item.path);
    case "imageGeneration":
      return tool("GenerateImage");
    default:
      return undefined;
  }
}

export function mcpToolName(server: string, tool: string): string {
  return `mcp__${server}__${tool}`;
}
