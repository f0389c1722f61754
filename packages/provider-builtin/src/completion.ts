import { setTimeout as delay } from "node:timers/promises";
import type {
  LanguageModelV4,
  LanguageModelV4CallOptions,
  LanguageModelV4FinishReason,
  LanguageModelV4Prompt,
} from "@ai-sdk/provider";
import type { TurnEvent, TurnRequest } from "@coffer/agent-registry";
import { readFailure } from "./api-failure.ts";
import { BYTES_PER_TOKEN, type HistoryRoom, historyWithin, sizeOf, userMessage } from "./messages.ts";
import type { RegisteredModel } from "./model-registry.ts";
import type { Words } from "./words.ts";

/** The rest of the context window is left for the answer. */
const INPUT_SHARE = 0.75;
const PICTURES_FROM_HISTORY = 4;
/** Servers that do not parse a model's reasoning leave it at the start of the answer, closed or not. */
const REASONING = /^\s*<think>(?:.*?<\/think>\s*|\n.*)/s;

export interface Call {
  readonly model: RegisteredModel;
  readonly languageModel: LanguageModelV4;
  readonly system: string;
  readonly words: Words;
  readonly retries: number;
  /** True for a summary, which would otherwise replace turns that it never saw. */
  readonly needsHistory: boolean;
  /** Aborts when the agent is closed. */
  readonly closed: AbortSignal;
}

/** What the model said, even if it did not get to the end. */
export interface Completion {
  text: string;
  finish?: LanguageModelV4FinishReason["unified"];
  usage?: Extract<TurnEvent, { type: "usage" }>;
  error?: unknown;
}

/** Has the model answer the request. It yields notices, retries what may pass, and returns its failure. */
export async function* complete(request: TurnRequest, call: Call): AsyncGenerator<TurnEvent, Completion> {
  const { signal } = request;
  const { words } = call;
  const inputBytes = call.model.context_tokens * INPUT_SHARE * BYTES_PER_TOKEN - sizeOf(call.system);
  const ask = (pictures: number) =>
    userMessage(request, request.workspace, { bytes: inputBytes, pictures }, words);
  let asked = await ask(Infinity);
  if (asked.unread.length > 0) yield { type: "notice", text: asked.unread.join("\n") };

  let room: HistoryRoom = {
    bytes: inputBytes - asked.bytes,
    pictures: PICTURES_FROM_HISTORY,
    failedTurns: Infinity,
  };
  let past = await historyWithin(request, room);
  /** What the owner is told if the call succeeds with less than it should have had. */
  let omission: string | undefined;
  for (let retried = 0; ; ) {
    const system = { role: "system", content: call.system } as const;
    const completion = await stream([system, ...past.messages, ...asked.messages], call, request);
    if (signal.aborted) return { ...completion, error: undefined };
    if (completion.error === undefined) {
      if (omission) yield { type: "notice", text: omission };
      return completion;
    }
    const { error, retryInMs, objectsTo } = readFailure(completion.error, call.model, retried, words);
    if (completion.text) return { ...completion, error };

    // The history must never be what keeps a conversation from going on.
    if (objectsTo === "pictures" && past.pictures > 0) room = { ...room, pictures: 0 };
    else if (objectsTo === "pictures" && asked.pictures > 0) {
      asked = await ask(0);
      omission = words.pictureRefused(error.message);
    } else if (objectsTo === "length" && past.bytes > 0) room = { ...room, bytes: past.bytes / 2 };
    else if (retryInMs !== undefined && retried < call.retries) {
      if (retried++ === 0) yield { type: "notice", text: words.retrying(error.message) };
      await delay(retryInMs, undefined, { signal: AbortSignal.any([signal, call.closed]) }).catch(() => {});
      continue;
    } else if (objectsTo && past.pictures > 0) room = { ...room, pictures: 0 };
    else if (objectsTo && past.failedTurns > 0) room = { ...room, failedTurns: past.failedTurns > 1 ? 1 : 0 };
    else if (objectsTo === "content" && past.bytes > 0 && !call.needsHistory) {
      room = { ...room, bytes: past.bytes / 4 };
      omission = words.historyRefused(error.message);
    } else return { ...completion, error };
    past = await historyWithin(request, room);
  }
}

/** Reads the provider's own stream: `streamText` adds nothing that is needed here, at three times the CPU. */
async function stream(
  prompt: LanguageModelV4Prompt,
  call: Call,
  { signal: abortSignal, effort }: TurnRequest,
): Promise<Completion> {
  const completion: Completion = { text: "" };
  try {
    // Unless told otherwise, OpenAI keeps every response.
    const providerOptions = { openai: { store: false } };
    // The SDK turns a level into whatever the API and the model take, and drops it for a model that takes none.
    const reasoning = effort as LanguageModelV4CallOptions["reasoning"];
    const result = await call.languageModel.doStream({ prompt, abortSignal, providerOptions, reasoning });
    for await (const part of result.stream) {
      if (part.type === "text-delta") completion.text += part.delta;
      else if (part.type === "text-start" && completion.text) completion.text += "\n\n";
      else if (part.type === "error") completion.error ??= part.error;
      else if (part.type === "finish") {
        completion.finish = part.finishReason.unified;
        const { inputTokens, outputTokens } = part.usage;
        const tokens = { inputTokens: inputTokens.total ?? 0, outputTokens: outputTokens.total ?? 0 };
        if (tokens.inputTokens + tokens.outputTokens > 0) {
          completion.usage = { type: "usage", ...tokens, model: call.model.name };
        }
      }
    }
    if (completion.finish === undefined || ["interrupted", "error"].includes(completion.finish)) {
      completion.error ??= new Error(call.words.brokeOff());
    } else if (completion.finish === "content-filter" && !completion.text.trim()) {
      completion.error ??= new Error(call.words.filtered);
    }
  } catch (error) {
    completion.error = error;
  }
  return { ...completion, text: completion.text.replace(REASONING, "") };
}
