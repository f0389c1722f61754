import { errorMessage, type TurnEvent, type TurnRequest } from "@coffer/agent-registry";
import { wordsIn } from "../words.ts";
import { type CodeTools, fromCode } from "./code-tools.ts";
import type { Surroundings } from "./mcp-connection.ts";
import { type McpServerEntries, mcpSecrets } from "./mcp-entries.ts";
import type { McpServer } from "./mcp-server.ts";
import { fromHost, type Tool, untilAborted } from "./tool.ts";

const LONGEST_CAUSE = 500;

/** Gathers a turn's tools: the host's, the MCP servers' and the embedder's. */
export class Toolbox {
  readonly #code: CodeTools;
  readonly #entries: McpServerEntries;
  readonly #surroundings: Surroundings;
  readonly #secrets: readonly string[];
  #servers: Promise<McpServer[]> | undefined;

  constructor(code: CodeTools, entries: McpServerEntries, surroundings: Surroundings) {
    this.#code = code;
    this.#entries = entries;
    this.#surroundings = surroundings;
    // A server that repeats its settings often does so in JSON.
    this.#secrets = mcpSecrets(entries).flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]);
  }

  /** Yields a notice for each server that cannot be used. The turn goes on without it. */
  async *open(request: TurnRequest): AsyncGenerator<TurnEvent, ReadonlyMap<string, Tool>> {
    const tools = (request.tools ?? []).map(fromHost);
    if (Object.keys(this.#entries).length > 0) {
      this.#servers ??= this.#loadServers();
      const lists = (await this.#servers).map((server) =>
        untilAborted(server.tools(request), request.signal).catch((error) =>
          this.#notice(server, error, request),
        ),
      );
      for (const list of await Promise.all(lists)) {
        if (Array.isArray(list)) tools.push(...list);
        else if (!request.signal.aborted) yield list;
      }
    }
    if (Object.keys(this.#code).length > 0) tools.push(...(await fromCode(this.#code, request)));
    return new Map(tools.map((tool) => [tool.definition.name, tool]));
  }

  /** The text without the servers' secrets. */
  redact(text: string): string {
    return this.#secrets.reduce((rest, secret) => rest.replaceAll(secret, "[redacted]"), text);
  }

  async close(): Promise<void> {
    await Promise.all(((await this.#servers) ?? []).map((server) => server.close()));
  }

  async #loadServers(): Promise<McpServer[]> {
    const { McpServer } = await import("./mcp-server.ts");
    return Object.entries(this.#entries).map(
      ([name, entry]) => new McpServer(name, entry, this.#surroundings),
    );
  }

  #notice({ name }: McpServer, error: unknown, { requester, language }: TurnRequest): TurnEvent {
    // The cause tells of the operator's machine.
    const cause =
      requester?.role === "member" ? "" : this.redact(errorMessage(error)).slice(0, LONGEST_CAUSE);
    return { type: "notice", text: `${wordsIn(language).serverUnusable(name)}\n${cause}`.trim() };
  }
}
