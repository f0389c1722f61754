import { createHash } from "node:crypto";
import type { TurnRequest } from "@coffer/agent-registry";
import type { CallToolResult, Tool as McpTool } from "@modelcontextprotocol/client";
import { wordsIn } from "../words.ts";
import { McpConnection, type Surroundings } from "./mcp-connection.ts";
import type { McpServerEntry } from "./mcp-entries.ts";
import { approvalOf, DENIED, type Tool } from "./tool.ts";

const IDLE_MS = 30 * 60_000;
/** A server that could not start is left alone this long, so that it does not hold up every turn. */
const RETRY_MS = 60_000;
/** Past this many, the connection that has been idle longest is closed. */
const MOST_CONNECTIONS = 16;
const LONGEST_NAME = 64;

interface Seat {
  readonly connection: McpConnection;
  readonly idle: NodeJS.Timeout;
  users: number;
}

/** One configured server. A server may keep state for its client, so each person has a connection of their own. */
export class McpServer {
  readonly name: string;
  readonly #entry: McpServerEntry;
  readonly #surroundings: Surroundings;
  /** By person, least recently used first. */
  readonly #seats = new Map<string, Seat>();
  /** What it first listed. This spares a process for each person who never calls it. */
  #listing: Promise<readonly McpTool[]> | undefined;
  #failedAt: number | undefined;
  #isClosed = false;

  constructor(name: string, entry: McpServerEntry, surroundings: Surroundings) {
    this.name = name;
    this.#entry = entry;
    this.#surroundings = surroundings;
  }

  /** Rejects with the cause if the server cannot be used. */
  async tools(request: TurnRequest): Promise<Tool[]> {
    const person = request.requester?.personId ?? "";
    if (this.#failedAt !== undefined && Date.now() - this.#failedAt > RETRY_MS) this.#listing = undefined;
    if (!this.#listing) {
      this.#failedAt = undefined;
      this.#listing = this.#use(person, async ({ tools }) => tools);
      this.#listing.catch(() => {
        this.#failedAt = Date.now();
      });
    }
    const first = await this.#listing;
    const own = this.#seats.get(person)?.connection.tools;
    return (own?.length ? own : first).map((tool) => this.#offer(tool, person, request));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#seats.keys()].map((person) => this.#unseat(person)));
  }

  #offer(tool: McpTool, person: string, { owner, requester, language, signal }: TurnRequest): Tool {
    const name = modelsName(this.name, tool.name);
    const needsOwner = requester?.role === "member" && !this.#entry.members;
    const asks = needsOwner || tool.annotations?.readOnlyHint !== true;
    // OpenAI refuses an object with no `properties`.
    const inputSchema = Object({ properties: {}, ...tool.inputSchema });
    return {
      definition: { type: "function", name, description: tool.description, inputSchema },
      run: async ({ input }) => {
        if (asks && !(await owner.approve(approvalOf(name, input, needsOwner, wordsIn(language)))))
          throw new Error(DENIED);
        signal.throwIfAborted();
        const result = await this.#use(person, (connection) => connection.call(tool.name, input, signal));
        if (result.isError) throw new Error(textOf(result));
        return textOf(result);
      },
    };
  }

  async #use<T>(person: string, work: (connection: McpConnection) => Promise<T>): Promise<T> {
    if (this.#isClosed) throw new Error("The agent was closed.");
    if (this.#seats.get(person)?.connection.isClosed) void this.#unseat(person);
    const seat = this.#seats.get(person) ?? this.#newSeat(person);
    this.#seats.delete(person);
    this.#seats.set(person, seat);
    seat.users++;
    try {
      await seat.connection.ready;
      return await work(seat.connection);
    } finally {
      seat.users--;
      if (this.#seats.get(person) === seat) seat.idle.refresh();
    }
  }

  #newSeat(person: string): Seat {
    const [oldest] = [...this.#seats].find(([, { users }]) => users === 0) ?? [];
    if (this.#seats.size >= MOST_CONNECTIONS && oldest !== undefined) void this.#unseat(oldest);
    const seat: Seat = {
      connection: new McpConnection(this.#entry, this.#surroundings),
      idle: setTimeout(() => seat.users === 0 && this.#unseat(person), IDLE_MS).unref(),
      users: 0,
    };
    return seat;
  }

  async #unseat(person: string): Promise<void> {
    const seat = this.#seats.get(person);
    this.#seats.delete(person);
    clearTimeout(seat?.idle);
    await seat?.connection.close();
  }
}

/** MCP allows names that models' APIs refuse. A digest keeps two that are changed apart. */
function modelsName(server: string, tool: string): string {
  const whole = `mcp__${server}__${tool}`;
  const plain = whole.replace(/[^\w-]/g, "_");
  if (plain === whole && whole.length <= LONGEST_NAME) return whole;
  return `${plain.slice(0, LONGEST_NAME - 9)}_${createHash("sha256").update(whole).digest("hex").slice(0, 8)}`;
}

function textOf({ content, structuredContent }: CallToolResult): string {
  if (content.length === 0) return JSON.stringify(structuredContent ?? null);
  const parts = content.map((part) => {
    if (part.type === "text") return part.text;
    if (part.type === "resource_link") return `${part.name}: ${part.uri}`;
    if (part.type === "resource" && "text" in part.resource) return part.resource.text;
    return `(The tool also returned ${part.type} data, which cannot be shown.)`;
  });
  return parts.join("\n");
}
