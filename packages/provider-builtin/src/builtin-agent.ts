import type { LanguageModelV4 } from "@ai-sdk/provider";
import {
  type AgentProvider,
  CofferError,
  checkKeys,
  errorMessage,
  type TurnRequest,
} from "@coffer/agent-registry";
import { HttpClient } from "@coffer/http";
import { beginExchange, type Call } from "./completion.ts";
import type { Environment } from "./environment-models.ts";
import { loadLanguageModel } from "./language-model.ts";
import type { ModelEntries } from "./model-entries.ts";
import { createModelRegistry } from "./model-registry.ts";
import { ENDING_NOTICES, takeSteps, usageOf } from "./steps.ts";
import { systemPrompt } from "./system-prompt.ts";
import { type CodeTools, checkCodeTools } from "./tools/code-tools.ts";
import { checkMcpServers, type McpServerEntries } from "./tools/mcp-entries.ts";
import { ToolLog } from "./tools/tool-log.ts";
import { Toolbox } from "./tools/toolbox.ts";
import { wordsIn } from "./words.ts";

/** Settings of the built-in agent. */
export interface BuiltinAgentOptions {
  readonly models: ModelEntries;
  /** The name of the default model. The first, unless given. */
  readonly model?: string;
  /** How often a call is tried again after a rate limit, a server error or a lost connection. Three unless given. */
  readonly retries?: number;
  /** They open the system prompt. */
  readonly instructions?: string;
  /** Each is started or reached on first use. */
  readonly mcpServers?: McpServerEntries;
  /** AI SDK tools. Their `context` is the turn's request. */
  readonly tools?: CodeTools;
  /** How many rounds of tool calls one turn may take. 25 unless given. */
  readonly maxSteps?: number;
  /** Where the proxy variables are looked up, and the few others that an MCP server inherits, such as `PATH`. */
  readonly environment?: Environment;
}

const SUMMARISE =
  "Summarise our conversation so far, any earlier summary included. The summary will replace it, so keep " +
  "every fact, name, decision and open question that may be needed later. Answer with the summary alone.";

const EFFORTS = ["low", "medium", "high"];

/** Words for a running turn, and who waits to hear whether it took them. */
interface Steer {
  readonly text: string;
  settle(taken: boolean): void;
}

/** What is loaded on first use, and dropped on close. */
interface Connection {
  readonly http: HttpClient;
  readonly languageModels: Map<string, Promise<LanguageModelV4>>;
  readonly toolbox: Toolbox;
  readonly toolless: Set<string>;
  readonly closing: AbortController;
}

/**
 * A chat agent over a registry of models. It remembers the conversation, and calls the tools that it is given.
 *
 * ```ts
 * const agents = { support: builtinAgent({ models: modelsFromEnvironment(process.env) }) };
 * ```
 */
export function builtinAgent(options: BuiltinAgentOptions): AgentProvider {
  checkKeys(options, "builtinAgent's options", [
    "models",
    "model",
    "retries",
    "instructions",
    "mcpServers",
    "tools",
    "maxSteps",
    "environment",
  ]);
  const { retries = 3, environment = {}, instructions, tools = {}, maxSteps = 25 } = options;
  if (!Number.isInteger(maxSteps) || maxSteps < 1)
    throw new CofferError("INVALID_OPTION", "maxSteps must be a whole number, 1 or more.");
  checkCodeTools(tools);
  const mcpServers = checkMcpServers(options.mcpServers ?? {});
  const registry = createModelRegistry(options.models, options.model);
  let connection: Connection | undefined;

  /** By conversation, while it has a turn running. */
  const steering = new Map<string, Steer[]>();

  function connect(): Connection {
    const http = new HttpClient({ environment });
    const toolbox = new Toolbox(tools, mcpServers, { environment, fetch: http.fetch });
    return { http, toolbox, languageModels: new Map(), toolless: new Set(), closing: new AbortController() };
  }

  async function callFor(request: TurnRequest): Promise<Call & Pick<Connection, "toolbox">> {
    const model = registry.require(request.model);
    connection ??= connect();
    const { http, languageModels, toolbox, toolless, closing } = connection;
    const loading = languageModels.get(model.name) ?? loadLanguageModel(model, http.fetch);
    languageModels.set(model.name, loading);
    return {
      model,
      languageModel: await loading,
      words: wordsIn(request.language),
      system: (hasTools) => systemPrompt(request, instructions, hasTools),
      toolbox,
      tools: new Map(),
      log: new ToolLog(request.conversation),
      toolless,
      retries,
      needsHistory: false,
      closed: closing.signal,
    };
  }

  return {
    models: registry,
    efforts: EFFORTS,
    async *run(request) {
      const steers: Steer[] = [];
      steering.set(request.conversation.id, steers);
      const settleSteers = (taken: boolean) =>
        steers.splice(0).map(({ text, settle }) => {
          settle(taken);
          return text;
        });
      try {
        const { toolbox, ...call } = await callFor(request);
        yield* takeSteps(request, {
          ...call,
          tools: yield* toolbox.open(request),
          maxSteps,
          redact: (text) => toolbox.redact(text),
          takeSteering: () => settleSteers(true),
        });
      } finally {
        if (steering.get(request.conversation.id) === steers) steering.delete(request.conversation.id);
        settleSteers(false);
      }
    },
    async steer(conversationId, text) {
      const steers = steering.get(conversationId);
      return steers ? new Promise((settle) => steers.push({ text, settle })) : false;
    },
    async *compact(request) {
      const call = { ...(await callFor(request)), needsHistory: true };
      const exchange = yield* beginExchange({ ...request, prompt: SUMMARISE }, call);
      const completion = yield* exchange.complete();
      yield* usageOf(completion, call);
      const { text, finish, error } = completion;
      if (error) throw error;
      if (request.signal.aborted) return;
      if (!text.trim() || (finish && ENDING_NOTICES[finish])) {
        throw new CofferError("MODEL_FAILED", call.words.noSummary);
      }
      yield { type: "resume", state: { summary: text } };
    },
    async availability(language) {
      try {
        registry.require(undefined);
        return { available: true };
      } catch (error) {
        return { available: false, reason: errorMessage(error, language) };
      }
    },
    async close() {
      const open = connection;
      connection = undefined;
      open?.closing.abort();
      await open?.toolbox.close();
      await open?.http.close();
    },
  };
}
