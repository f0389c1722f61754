import { setTimeout as delay } from "node:timers/promises";
import type { LanguageModelV4Message } from "@ai-sdk/provider";
import type { TurnEvent, TurnRequest } from "@coffer/agent-registry";
import { readFailure } from "./api-failure.ts";
import { BYTES_PER_TOKEN, type HistoryRoom, historyWithin, sizeOf, userMessage } from "./messages.ts";
import { type Callee, type Completion, callModel, promptOf } from "./model-call.ts";
import type { Tool } from "./tools/tool.ts";
import type { ToolLog } from "./tools/tool-log.ts";

/** The rest of the context window is left for the answer. */
const INPUT_SHARE = 0.75;
/** How much of the room beside the prompt this turn's tool calls and results may take. */
const STEPS_SHARE = 0.75;
const PICTURES_FROM_HISTORY = 4;
const LEFT_OUT = { type: "text", value: "(This result no longer fits the context.)" } as const;

export interface Call extends Callee {
  system(hasTools: boolean): string;
  readonly tools: ReadonlyMap<string, Tool>;
  readonly log: ToolLog;
  /** The names of the models whose servers have said that they take no tools. */
  readonly toolless: Set<string>;
  readonly retries: number;
  /** True for a summary, which would otherwise replace turns that it never saw. */
  readonly needsHistory: boolean;
  /** Aborts when the agent is closed. */
  readonly closed: AbortSignal;
}

/** One turn's talk with the model. */
export interface Exchange {
  /** What has come after the prompt: the model's tool calls, their results, and steering. */
  readonly steps: LanguageModelV4Message[];
  /** Has the model go on. It yields notices, retries what may pass, and returns its failure. */
  complete(): AsyncGenerator<TurnEvent, Completion>;
  /** All that the model was last sent. */
  sent(): readonly LanguageModelV4Message[];
}

/** Reads the prompt's files and the history. What the API refuses of them stays left out for the whole turn. */
export async function* beginExchange(request: TurnRequest, call: Call): AsyncGenerator<TurnEvent, Exchange> {
  const { signal } = request;
  const { words, model, toolless } = call;
  const isToolless = toolless.has(model.name);
  let tools = isToolless ? [] : [...call.tools.values()].map(({ definition }) => definition);
  let toolCalls = isToolless ? undefined : await call.log.earlier();
  let system = call.system(tools.length > 0);
  const toolBytes = tools.length > 0 ? bytesOf(tools) : 0;
  const inputBytes = model.context_tokens * INPUT_SHARE * BYTES_PER_TOKEN - sizeOf(system) - toolBytes;
  const ask = (pictures: number) =>
    userMessage(request, request.workspace, { bytes: inputBytes, pictures }, words);
  let asked = await ask(Infinity);
  if (asked.unread.length > 0) yield { type: "notice", text: asked.unread.join("\n") };

  let room: HistoryRoom = {
    bytes: inputBytes - asked.bytes,
    pictures: PICTURES_FROM_HISTORY,
    failedTurns: Infinity,
  };
  const readHistory = () => historyWithin(request, room, toolCalls);
  let past = await readHistory();
  const steps: LanguageModelV4Message[] = [];
  const sent = () => [...past.messages, ...asked.messages, ...steps];

  /** Drops the oldest results that are past the steps' share, and then as much history as it must. */
  async function makeRoomForSteps(): Promise<void> {
    const free = inputBytes - asked.bytes;
    while (bytesOf(steps) > free * STEPS_SHARE) {
      if (!dropOldestResult(steps)) break;
    }
    if (past.bytes + bytesOf(steps) <= free) return;
    room = { ...room, bytes: Math.min(room.bytes, free - bytesOf(steps)) };
    past = await readHistory();
  }

  async function* complete(): AsyncGenerator<TurnEvent, Completion> {
    if (steps.length > 0) await makeRoomForSteps();
    /** What the owner is told if the call succeeds with less than it should have had. */
    let omission: string | undefined;
    let takesNoTools = false;
    for (let retried = 0; ; ) {
      const prompt = promptOf([{ role: "system", content: system }], past.messages, [
        ...asked.messages,
        ...steps,
      ]);
      const completion = await callModel(prompt, tools, call, request);
      if (signal.aborted) return { ...completion, error: undefined };
      if (completion.error === undefined) {
        if (takesNoTools) toolless.add(model.name);
        if (omission) yield { type: "notice", text: omission };
        return completion;
      }
      const {
        error,
        retryInMs,
        objectsTo,
        tools: toolsAre,
      } = readFailure(completion.error, model, retried, words);
      if (completion.text) return { ...completion, error };

      // Try again with less of whatever the API objects to, so that no tool or old turn blocks the conversation.
      if (toolsAre && steps.length === 0 && (tools.length > 0 || toolCalls?.size)) {
        tools = [];
        toolCalls = undefined;
        system = call.system(false);
        takesNoTools = toolsAre === "unsupported";
        omission = words.toolsRefused(error.message);
      } else if (objectsTo === "pictures" && past.pictures > 0) room = { ...room, pictures: 0 };
      else if (objectsTo === "pictures" && asked.pictures > 0) {
        asked = await ask(0);
        omission = words.pictureRefused(error.message);
      } else if (objectsTo === "length" && past.bytes > 0) room = { ...room, bytes: past.bytes / 2 };
      else if (objectsTo === "length" && dropOldestResult(steps)) continue;
      else if (retryInMs !== undefined && retried < call.retries) {
        if (retried === 0) yield { type: "notice", text: words.retrying(error.message) };
        retried++;
        await delay(retryInMs, undefined, { signal: AbortSignal.any([signal, call.closed]) }).catch(() => {});
        continue;
      } else if (objectsTo && past.pictures > 0) room = { ...room, pictures: 0 };
      else if (objectsTo && past.failedTurns > 0)
        room = { ...room, failedTurns: past.failedTurns > 1 ? 1 : 0 };
      else if (objectsTo === "content" && past.bytes > 0 && !call.needsHistory) {
        room = { ...room, bytes: past.bytes / 4 };
        omission = words.historyRefused(error.message);
      } else return { ...completion, error };
      past = await readHistory();
    }
  }

  return { steps, complete, sent };
}

function bytesOf(value: object): number {
  return sizeOf(JSON.stringify(value));
}

/** Returns false if there is none left to drop. */
function dropOldestResult(steps: readonly LanguageModelV4Message[]): boolean {
  const oldest = steps
    .flatMap((message) => (message.role === "tool" ? message.content : []))
    .filter((part) => part.type === "tool-result")
    .find(({ output }) => output !== LEFT_OUT);
  if (oldest) oldest.output = LEFT_OUT;
  return oldest !== undefined;
}
