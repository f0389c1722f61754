import { homedir } from "node:os";
import { errorMessage, startGuard } from "@coffer/agent-registry";
import {
  type CallToolResult,
  Client,
  type Tool as McpTool,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Environment } from "../environment-models.ts";
import type { McpServerEntry } from "./mcp-entries.ts";

/** Long enough for `npx` to fetch a server. */
const START_MS = 60_000;
/** For a call with no sign of progress. */
const CALL_MS = 10 * 60_000;
const LAST_WORDS = 2_000;

/** What a program needs to run and to reach the network, and nothing that opens the operator's accounts. */
const INHERITED =
  /^(HOME|PATH|USER|LOGNAME|SHELL|TERM|TMPDIR|TZ|LANG|LC_\w+|(HTTPS?|NO)_PROXY|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS)$/i;

export interface Surroundings {
  readonly environment: Environment;
  readonly fetch: typeof globalThis.fetch;
}

/** One process of an MCP server, or one session with it. It begins to connect at once. */
export class McpConnection {
  /** Rejects with the cause if the server cannot be used. */
  readonly ready: Promise<void>;
  tools: readonly McpTool[] = [];
  isClosed = false;
  readonly #client: Client;
  #endProcesses = async () => {};
  #lastWords = "";

  constructor(entry: McpServerEntry, surroundings: Surroundings) {
    const onChanged = (_error: Error | null, tools: McpTool[] | null) => {
      this.tools = tools ?? this.tools;
    };
    this.#client = new Client({ name: "coffer", version: "1" }, { listChanged: { tools: { onChanged } } });
    this.#client.onclose = () => void this.close();
    this.ready = this.#connect(entry, surroundings).catch(async (error) => {
      await this.close();
      throw new Error(`${errorMessage(error)}\n${this.#lastWords}`.trim());
    });
  }

  async call(name: string, input: unknown, signal: AbortSignal): Promise<CallToolResult> {
    // A server reports progress only to a caller that listens for it.
    const options = { signal, timeout: CALL_MS, resetTimeoutOnProgress: true, onprogress() {} };
    try {
      return await this.#client.callTool({ name, arguments: Object(input) }, options);
    } catch (error) {
      // A server that has restarted no longer knows the session, so the next call needs a new one.
      if (!signal.aborted) await this.#client.ping({ timeout: 5_000 }).catch(() => this.close());
      throw error;
    }
  }

  async close(): Promise<void> {
    const wasOpen = !this.isClosed;
    this.isClosed = true;
    await Promise.all([this.#endProcesses(), wasOpen && this.#client.close().catch(() => {})]);
  }

  async #connect(entry: McpServerEntry, { environment, fetch }: Surroundings): Promise<void> {
    const transport = entry.url
      ? new StreamableHTTPClientTransport(new URL(entry.url), {
          fetch,
          requestInit: { headers: entry.headers },
        })
      : this.#processOf(entry, environment);
    await this.#client.connect(transport, { timeout: START_MS });
    this.tools = (await this.#client.listTools(undefined, { timeout: START_MS })).tools;
  }

  #processOf(
    { command = "", args = [], env }: McpServerEntry,
    environment: Environment,
  ): StdioClientTransport {
    const guard = startGuard(environment);
    let ended: Promise<void> | undefined;
    this.#endProcesses = () => (ended ??= guard.endTree());
    const inherited = Object.entries(environment).filter(([name, value]) => value && INHERITED.test(name));
    const transport = new StdioClientTransport({
      command: command.replace(/^~(?=\/)/, () => environment.HOME ?? homedir()),
      args: [...args],
      env: { ...(Object.fromEntries(inherited) as Record<string, string>), ...env, ...guard.mark },
      stderr: "pipe",
    });
    transport.stderr?.on("data", (chunk) => {
      this.#lastWords = `${this.#lastWords}${chunk}`.slice(-LAST_WORDS);
    });
    return transport;
  }
}
