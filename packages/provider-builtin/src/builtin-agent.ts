import type { LanguageModelV4 } from "@ai-sdk/provider";
import {
  type AgentProvider,
  CofferError,
  checkKeys,
  errorMessage,
  type TurnEvent,
  type TurnRequest,
} from "@coffer/agent-registry";
import { HttpClient } from "@coffer/http";
import { type Completion, complete } from "./completion.ts";
import type { Environment } from "./environment-models.ts";
import { loadLanguageModel } from "./language-model.ts";
import type { ModelEntries } from "./model-entries.ts";
import { createModelRegistry } from "./model-registry.ts";
import { wordsIn } from "./words.ts";

/** Settings of the built-in agent. */
export interface BuiltinAgentOptions {
  readonly models: ModelEntries;
  /** The name of the default model. The first, unless given. */
  readonly model?: string;
  /** How often a call is tried again after a rate limit, a server error or a lost connection. Three unless given. */
  readonly retries?: number;
  /** Where `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` are looked up. Nothing else is read from it. */
  readonly environment?: Environment;
}

const NO_TOOLS = "You have no tools: you cannot run commands, browse, or open, write or send files.";
const SUMMARISE =
  "Summarise our conversation so far, any earlier summary included. The summary will replace it, so keep " +
  "every fact, name, decision and open question that may be needed later. Answer with the summary alone.";

const EFFORTS = ["low", "medium", "high"];

const ENDING_NOTICES: Partial<Record<NonNullable<Completion["finish"]>, "cutShort" | "filtered">> = {
  length: "cutShort",
  "content-filter": "filtered",
};

/** What is loaded on first use, and dropped on close. */
interface Connection {
  readonly http: HttpClient;
  readonly languageModels: Map<string, Promise<LanguageModelV4>>;
  readonly closing: AbortController;
}

/** A chat agent over a registry of models. It remembers the conversation, and has no tools. */
export function builtinAgent(options: BuiltinAgentOptions): AgentProvider {
  checkKeys(options, "builtinAgent's options", ["models", "model", "retries", "environment"]);
  const { retries = 3, environment = {} } = options;
  const registry = createModelRegistry(options.models, options.model);
  let connection: Connection | undefined;

  async function* ask(request: TurnRequest, needsHistory = false): AsyncGenerator<TurnEvent, Completion> {
    const model = registry.require(request.model);
    connection ??= {
      http: new HttpClient({ environment }),
      languageModels: new Map(),
      closing: new AbortController(),
    };
    const { http, languageModels, closing } = connection;
    const loading = languageModels.get(model.name) ?? loadLanguageModel(model, http.fetch);
    languageModels.set(model.name, loading);
    const call = { model, retries, needsHistory, system: systemPrompt(request), closed: closing.signal };
    const completion = yield* complete(request, {
      ...call,
      words: wordsIn(request.language),
      languageModel: await loading,
    });
    const { usage } = completion;
    if (usage) {
      yield usage;
      // A summary takes the place of all that was sent.
      const used = usage.outputTokens + (needsHistory ? 0 : usage.inputTokens);
      yield { type: "status", context: { used, max: model.context_tokens } };
    }
    return completion;
  }

  return {
    models: registry,
    efforts: EFFORTS,
    async *run(request) {
      const { text, finish, error } = yield* ask(request);
      if (text.trim()) yield { type: "text", text };
      if (error) throw error;
      const words = wordsIn(request.language);
      if (!text.trim() && !request.signal.aborted)
        throw new CofferError("MODEL_FAILED", finish === "length" ? words.noRoomToAnswer : words.noAnswer);
      const notice = finish && ENDING_NOTICES[finish];
      if (notice) yield { type: "notice", text: words[notice] };
    },
    async *compact(request) {
      const { text, finish, error } = yield* ask({ ...request, prompt: SUMMARISE }, true);
      if (error) throw error;
      if (request.signal.aborted) return;
      if (!text.trim() || (finish && ENDING_NOTICES[finish])) {
        throw new CofferError("MODEL_FAILED", wordsIn(request.language).noSummary);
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
      await open?.http.close();
    },
  };
}

function systemPrompt({ instructions, instructionParts, requester, conversation }: TurnRequest): string {
  const paragraphs = [instructionParts?.chat ?? instructions, NO_TOOLS, today()];
  if (requester?.name) paragraphs.push(`The user's chat app names them ${JSON.stringify(requester.name)}.`);
  const { summary } = Object(conversation.resume);
  if (typeof summary === "string")
    paragraphs.push(`A summary of the conversation's earlier part:\n${summary}`);
  return paragraphs.join("\n\n");
}

/** Without the time of day, which would spoil the API's prompt cache on every turn. */
function today(): string {
  const now = new Date();
  const date = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const format = new Intl.DateTimeFormat("en", { weekday: "long" });
  return `Today is ${format.format(now)}, ${date}, in the time zone ${format.resolvedOptions().timeZone}.`;
}
