import type { AgentCapabilities, McpServer, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { HostTool } from "@coffer/agent-registry";
import { succeedsWithin } from "../process/waiting.ts";
import type { Grant, ToolEndpoint } from "./endpoint.ts";
import { HostTools, resultOf, SERVER_NAME, type ToolResult } from "./host-tools.ts";

/** The protocol cannot set an MCP call's timeout, and the MCP SDK's own is a minute. */
const PATIENCE_MS = 50_000;

/** How long a new session gets to fetch its tools. */
const LISTING_MS = 2_000;

/** The processes that did not, and are not waited for again. */
const uninterested = new WeakSet<object>();

/** An MCP server on standard streams that passes each message on, for an agent that takes no other kind. */
const RELAY = `
const { COFFER_TOOLS_URL: url, COFFER_TOOLS_AUTHORIZATION: authorization } = process.env;
require("node:readline").createInterface({ input: process.stdin }).on("line", async (body) => {
  const answer = await (await fetch(url, { method: "POST", headers: { authorization }, body })).text();
  if (answer) console.log(answer);
});
`;

/**
 * One session's tools. An agent shares its sandbox with its commands, which may be able to read its memory.
 * So the credential alone runs nothing: the agent must also have announced the call on its own pipes.
 */
export class AcpOffer {
  readonly tools: HostTools;
  /** What to open the session with. */
  mcpServers: McpServer[] = [];
  /** The tool's name, for each announced call of one that has not ended. */
  readonly #announced = new Map<string, string>();
  #grant: Grant | undefined;

  constructor(tools?: readonly HostTool[]) {
    this.tools = new HostTools(tools);
  }

  async open(endpoint: ToolEndpoint, { mcpCapabilities }: AgentCapabilities): Promise<this> {
    if (this.tools.listed.length === 0) return this;
    this.#grant = await endpoint.grant({
      list: () => this.tools.list(),
      call: (name, input) => this.#call(name, input),
    });
    const { url, authorization } = this.#grant;
    const headers = [{ name: "Authorization", value: authorization }];
    const env = [
      { name: "COFFER_TOOLS_URL", value: url },
      { name: "COFFER_TOOLS_AUTHORIZATION", value: authorization },
    ];
    this.mcpServers = [
      mcpCapabilities?.http
        ? { type: "http", name: SERVER_NAME, url, headers }
        : { name: SERVER_NAME, command: process.execPath, args: ["-e", RELAY], env },
    ];
    return this;
  }

  /** Qwen Code fetches the tools in the background, and would take its first prompt without them. */
  async fetchedBy(process: object): Promise<void> {
    if (!this.#grant || uninterested.has(process)) return;
    if (!(await succeedsWithin(LISTING_MS, this.tools.wasListed))) uninterested.add(process);
  }

  revoke(): void {
    this.#grant?.revoke();
  }

  /** Takes note of a tool call's start or end. Agents name an MCP tool in different fields. */
  notice({ toolCallId, status, kind, name, title, rawInput, _meta }: ToolCallUpdate): void {
    if (status === "completed" || status === "failed") return void this.#announced.delete(toolCallId);
    if (kind === "execute") return;
    const names = [name, title, _meta?.toolName, Object(rawInput).name].join(" ");
    const tool = this.tools.listed.find((listed) => names.includes(listed.name));
    if (tool) this.#announced.set(toolCallId, tool.name);
  }

  turnEnded(): void {
    this.#announced.clear();
  }

  /** Resolves true if the agent is asking permission for one of these tools, which ask the owner themselves. */
  async permits(qualifiedName: string, call: ToolCallUpdate): Promise<boolean> {
    this.notice(call);
    const name = this.tools.nameOf(qualifiedName);
    if (name && call.rawInput) await this.tools.runEarly(name, call.rawInput);
    return name !== undefined;
  }

  async #call(name: string, input: unknown): Promise<ToolResult> {
    if ([...this.#announced.values()].includes(name)) return this.tools.call(name, input, PATIENCE_MS);
    return resultOf("The agent has not reported this tool call to Coffer, so it was not run.", true);
  }
}
