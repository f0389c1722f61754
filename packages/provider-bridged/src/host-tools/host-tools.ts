import { errorMessage, type HostTool } from "@coffer/agent-registry";
import { succeedsWithin } from "../process/waiting.ts";

/** The name of Coffer's MCP server. A model sees its tools as `mcp__coffer__NAME`. */
export const SERVER_NAME = "coffer";

/** Longer than any request waits for the owner. */
export const CALL_TIMEOUT_MS: number = 7 * 24 * 60 * 60_000;

const STILL_WAITING =
  "The user has not answered yet. To keep waiting, call this tool again with the same arguments. Ending your turn withdraws the request.";

/** A conversation, as its tool calls find it. */
export interface ToolCaller {
  /** The tools of its running turn. Between turns, it first has the chat begin one. */
  tools(): Promise<readonly HostTool[]>;
}

/** A tool's result, as MCP has it. */
export interface ToolResult {
  readonly content: readonly { readonly type: "text"; readonly text: string }[];
  readonly isError: boolean;
}

interface Call {
  readonly name: string;
  readonly input: string;
  readonly result: Promise<ToolResult>;
  readonly isEarly: boolean;
}

/** The host's tools, as one conversation's session is offered them. */
export class HostTools {
  readonly listed: readonly Omit<HostTool, "call">[];
  /** Set once the session is open. An agent lists the tools before that. */
  caller: ToolCaller | undefined;
  #markListed = () => {};
  /** Resolves once the agent has asked for the list. */
  readonly wasListed: Promise<void> = new Promise((resolve) => {
    this.#markListed = resolve;
  });
  /** Calls whose result the agent has yet to get. They end with the turn whose tools they used. */
  readonly #calls = new WeakMap<readonly HostTool[], Set<Call>>();

  constructor(tools: readonly HostTool[] = [], caller?: ToolCaller) {
    this.caller = caller;
    this.listed = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  }

  /** Answers an agent's request for the list. */
  list(): HostTools["listed"] {
    this.#markListed();
    return this.listed;
  }

  /** The tool's own name, if `qualified` is what an agent calls one of these. */
  nameOf(qualified: string): string | undefined {
    return this.listed.find(({ name }) => qualified === `mcp__${SERVER_NAME}__${name}`)?.name;
  }

  /**
   * Runs a call for which the agent is asking permission, and keeps the result for `call`. An agent waits for
   * permission as long as it takes, but gives up on an MCP call long before the owner's time is over.
   */
  async runEarly(name: string, input: unknown): Promise<void> {
    await this.#start(await this.#tools(), name, input, true).result;
  }

  /** Runs a call, or joins the same one. After `patienceMs` it tells the model to come back for the result. */
  async call(name: string, input: unknown, patienceMs?: number): Promise<ToolResult> {
    const tools = await this.#tools();
    const begun = [...(this.#calls.get(tools) ?? [])].filter((call) => call.name === name);
    // An agent may tidy the input between asking and calling.
    const call =
      begun.find((call) => call.input === JSON.stringify(input)) ??
      begun.find((call) => call.isEarly) ??
      this.#start(tools, name, input, false);
    if (patienceMs && !(await succeedsWithin(patienceMs, call.result))) return resultOf(STILL_WAITING, false);
    this.#calls.get(tools)?.delete(call);
    return call.result;
  }

  async #tools(): Promise<readonly HostTool[]> {
    return (await this.caller?.tools()) ?? [];
  }

  #start(tools: readonly HostTool[], name: string, input: unknown, isEarly: boolean): Call {
    const call = { name, input: JSON.stringify(input), result: run(tools, name, input), isEarly };
    this.#calls.set(tools, (this.#calls.get(tools) ?? new Set<Call>()).add(call));
    return call;
  }
}

async function run(tools: readonly HostTool[], name: string, input: unknown): Promise<ToolResult> {
  const tool = tools.find((offered) => offered.name === name);
  if (!tool) return resultOf(`This turn has no tool named ${JSON.stringify(name)}.`, true);
  try {
    return resultOf(await tool.call(input), false);
  } catch (error) {
    return resultOf(errorMessage(error), true);
  }
}

export function resultOf(text: string, isError: boolean): ToolResult {
  return { content: [{ type: "text", text }], isError };
}
