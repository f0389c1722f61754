import type { LanguageModelV4ToolCallPart } from "@ai-sdk/provider";
import { CofferError, errorMessage, type TurnEvent, type TurnRequest } from "@coffer/agent-registry";
import { beginExchange, type Call, type Exchange } from "./completion.ts";
import { BYTES_PER_TOKEN } from "./messages.ts";
import type { Completion } from "./model-call.ts";
import { cutTo, untilAborted } from "./tools/tool.ts";
import { newId, type Outcome, resultPart } from "./tools/tool-log.ts";

const LARGEST_RESULT_BYTES = 64_000;
/** Of the context window, for one result. */
const RESULT_SHARE = 1 / 8;
const LONGEST_DETAIL = 2_000;

const UNFINISHED: Outcome = {
  result: "The turn ended during this call. It may have taken effect.",
  failed: true,
};

export const ENDING_NOTICES: Partial<Record<NonNullable<Completion["finish"]>, "cutShort" | "filtered">> = {
  length: "cutShort",
  "content-filter": "filtered",
};

/** What a turn with tools needs beside its model. */
export interface Work extends Call {
  readonly maxSteps: number;
  redact(text: string): string;
  /** The owner's words since it was last called. From then on they count as taken. */
  takeSteering(): string[];
}

/** Calls the model and runs the tools that it asks for, until it has answered. */
export async function* takeSteps(request: TurnRequest, work: Work): AsyncGenerator<TurnEvent> {
  const { signal } = request;
  const { words, maxSteps } = work;
  const exchange = yield* beginExchange(request, work);
  for (let step = 1; !signal.aborted; step++) {
    const completion = yield* exchange.complete();
    const { text, content, finish, error } = completion;
    yield* usageOf(completion, work);
    const calls = content.filter((part) => part.type === "tool-call");
    for (const call of calls.filter(({ providerExecuted }) => providerExecuted)) {
      yield toolStart(call.toolCallId, call.toolName, call.input);
      yield { type: "tool-end", id: call.toolCallId };
    }
    if (text.trim()) yield { type: "text", text };
    if (error) throw error;
    if (signal.aborted) return;

    const notice = finish && ENDING_NOTICES[finish];
    const wanted = calls.filter(({ providerExecuted }) => !providerExecuted);
    if (notice || wanted.length === 0) {
      // After a tool has done the job, a model may have nothing to add.
      if (!text.trim() && (step === 1 || notice))
        throw new CofferError("MODEL_FAILED", finish === "length" ? words.noRoomToAnswer : words.noAnswer);
      if (notice) yield { type: "notice", text: words[notice] };
      return;
    }

    const results = [];
    for (const call of wanted) {
      const outcome = yield* runTool(call, completion, exchange, request, work);
      if (signal.aborted) return;
      results.push(resultPart(call.toolCallId, call.toolName, outcome));
    }
    if (step >= maxSteps) return yield { type: "text", text: words.outOfSteps(maxSteps) };
    exchange.steps.push({ role: "assistant", content }, { role: "tool", content: results });
    const steering = work.takeSteering().join("\n\n");
    if (steering) exchange.steps.push({ role: "user", content: [{ type: "text", text: steering }] });
  }
}

export function* usageOf({ usage }: Completion, { model, needsHistory }: Call): Generator<TurnEvent> {
  if (!usage) return;
  yield usage;
  // A summary takes the place of all that was sent.
  const used = usage.outputTokens + (needsHistory ? 0 : usage.inputTokens);
  yield { type: "status", context: { used, max: model.context_tokens } };
}

export function toolStart(id: string, name: string, input: unknown): TurnEvent {
  const json = JSON.stringify(input ?? {});
  return { type: "tool-start", id, name, detail: json === "{}" ? undefined : json.slice(0, LONGEST_DETAIL) };
}

async function* runTool(
  { toolCallId, toolName: name, input }: LanguageModelV4ToolCallPart,
  { garbled }: Completion,
  exchange: Exchange,
  { signal, language }: TurnRequest,
  { tools, log, model, redact }: Work,
): AsyncGenerator<TurnEvent, Outcome> {
  // Some servers give every call the same id.
  const id = newId();
  yield toolStart(id, name, input);
  yield await log.note(id, name, input, UNFINISHED);
  let result: string;
  let failed = false;
  try {
    signal.throwIfAborted();
    const tool = tools.get(name);
    if (!tool) throw new Error(`There is no tool named ${JSON.stringify(name)}.`);
    if (garbled.has(toolCallId)) throw new Error("The input must be one JSON object.");
    result = await untilAborted(tool.run({ id: toolCallId, input, messages: exchange.sent() }), signal);
  } catch (error) {
    if (signal.aborted) return UNFINISHED;
    result = errorMessage(error, language);
    failed = true;
  }
  const room = Math.min(
    LARGEST_RESULT_BYTES,
    Math.floor(model.context_tokens * BYTES_PER_TOKEN * RESULT_SHARE),
  );
  const outcome = { result: cutTo(redact(result), room) || "(no output)", failed };
  yield { type: "tool-end", id, failed };
  yield await log.note(id, name, input, outcome);
  return outcome;
}
