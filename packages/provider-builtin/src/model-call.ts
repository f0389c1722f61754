import type {
  LanguageModelV4,
  LanguageModelV4CallOptions,
  LanguageModelV4FinishReason,
  LanguageModelV4Message,
  LanguageModelV4Prompt,
  LanguageModelV4ReasoningPart,
  LanguageModelV4StreamPart,
} from "@ai-sdk/provider";
import type { TurnEvent, TurnRequest } from "@coffer/agent-registry";
import type { RegisteredModel } from "./model-registry.ts";
import type { Tool } from "./tools/tool.ts";
import type { Words } from "./words.ts";

/** Servers that do not parse a model's reasoning leave it at the start of the answer, closed or not. */
const REASONING = /^\s*<think>(?:.*?<\/think>\s*|\n.*)/s;

const CACHED = { anthropic: { cacheControl: { type: "ephemeral" } } };

type AssistantPart = Extract<LanguageModelV4Message, { role: "assistant" }>["content"][number];

/** The model that a turn calls. */
export interface Callee {
  readonly model: RegisteredModel;
  readonly languageModel: LanguageModelV4;
  readonly words: Words;
}

/** What the model said, even if it did not get to the end. */
export interface Completion {
  text: string;
  /** Its whole message. An API wants that back with the tools' results, reasoning included. */
  readonly content: AssistantPart[];
  /** The ids of the calls whose input is not a JSON object. */
  readonly garbled: Set<string>;
  finish?: LanguageModelV4FinishReason["unified"];
  usage?: Extract<TurnEvent, { type: "usage" }>;
  error?: unknown;
}

/** Joins passages, and has Anthropic cache up to the end of each. OpenAI caches prefixes by itself. */
export function promptOf(...passages: (readonly LanguageModelV4Message[])[]): LanguageModelV4Prompt {
  return passages.flatMap((messages) =>
    messages.map((message, at) =>
      at === messages.length - 1 ? { ...message, providerOptions: CACHED } : message,
    ),
  );
}

/** Reads the provider's own stream: `streamText` adds nothing that is needed here, at three times the CPU. */
export async function callModel(
  prompt: LanguageModelV4Prompt,
  definitions: readonly Tool["definition"][],
  { model, languageModel, words }: Callee,
  { signal: abortSignal, effort, conversation }: TurnRequest,
): Promise<Completion> {
  const completion: Completion = { text: "", content: [], garbled: new Set() };
  const keep = contentKeeper(completion);
  try {
    // Unless told otherwise, OpenAI keeps every response, and takes every input of a tool for required.
    const providerOptions = { openai: { store: false, promptCacheKey: conversation.id } };
    const tools = definitions.map((tool) =>
      model.api === "openai" && tool.type === "function" ? { ...tool, strict: tool.strict ?? false } : tool,
    );
    // The SDK turns a level into whatever the API and the model take, and drops it for a model that takes none.
    const reasoning = effort as LanguageModelV4CallOptions["reasoning"];
    const result = await languageModel.doStream({ prompt, tools, abortSignal, providerOptions, reasoning });
    for await (const part of result.stream) {
      keep(part);
      if (part.type === "text-delta") completion.text += part.delta;
      else if (part.type === "text-start" && completion.text) completion.text += "\n\n";
      else if (part.type === "error") completion.error ??= part.error;
      else if (part.type === "finish") {
        completion.finish = part.finishReason.unified;
        const { inputTokens, outputTokens } = part.usage;
        const tokens = { inputTokens: inputTokens.total ?? 0, outputTokens: outputTokens.total ?? 0 };
        if (tokens.inputTokens + tokens.outputTokens > 0) {
          completion.usage = { type: "usage", ...tokens, model: model.name };
        }
      }
    }
    if (completion.finish === undefined || ["interrupted", "error"].includes(completion.finish)) {
      completion.error ??= new Error(words.brokeOff());
    } else if (completion.finish === "content-filter" && !completion.text.trim()) {
      completion.error ??= new Error(words.filtered);
    }
  } catch (error) {
    completion.error = error;
  }
  // Anthropic refuses a text that is blank.
  const content = completion.content.filter((part) => part.type !== "text" || part.text.trim());
  return { ...completion, content, text: completion.text.replace(REASONING, "") };
}

/** Builds the model's message from the parts of its stream. */
function contentKeeper({ content, garbled }: Completion): (part: LanguageModelV4StreamPart) => void {
  const thoughts = new Map<string, LanguageModelV4ReasoningPart>();
  return (part) => {
    if (part.type === "text-delta") {
      const last = content.at(-1);
      if (last?.type === "text") last.text += part.delta;
      else content.push({ type: "text", text: part.delta });
    } else if (
      part.type === "reasoning-start" ||
      part.type === "reasoning-delta" ||
      part.type === "reasoning-end"
    ) {
      let thought = part.type === "reasoning-start" ? undefined : thoughts.get(part.id);
      if (!thought) {
        thought = { type: "reasoning", text: "" };
        thoughts.set(part.id, thought);
        content.push(thought);
      }
      if (part.type === "reasoning-delta") thought.text += part.delta;
      // It holds the signature without which the API refuses the reasoning.
      thought.providerOptions = part.providerMetadata ?? thought.providerOptions;
    } else if (part.type === "tool-call") {
      const { toolCallId, toolName, providerExecuted, providerMetadata: providerOptions } = part;
      const input = objectIn(part.input);
      if (!input) garbled.add(toolCallId);
      content.push({
        type: "tool-call",
        toolCallId,
        toolName,
        input: input ?? {},
        providerExecuted,
        providerOptions,
      });
    } else if (part.type === "tool-result" && !part.preliminary) {
      const { toolCallId, toolName, providerMetadata: providerOptions } = part;
      const output = { type: part.isError ? "error-json" : "json", value: part.result } as const;
      content.push({ type: "tool-result", toolCallId, toolName, output, providerOptions });
    }
  };
}

function objectIn(json: string): object | undefined {
  try {
    const value: unknown = JSON.parse(json.trim() || "{}");
    return value && typeof value === "object" && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
