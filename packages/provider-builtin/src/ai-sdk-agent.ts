import type { ModelMessage, ToolApprovalResponse } from "@ai-sdk/provider-utils";
import {
  type AgentProvider,
  CofferError,
  errorMessage,
  type TurnEvent,
  type TurnRequest,
} from "@coffer/agent-registry";
import { BYTES_PER_TOKEN, historyWithin, userMessage } from "./messages.ts";
import { toolStart } from "./steps.ts";
import { approvalOf, DENIED } from "./tools/tool.ts";
import { wordsIn } from "./words.ts";

/** The agent does not say how large its model's context is, and few are smaller than this. */
const ROOM = { bytes: 32_000 * BYTES_PER_TOKEN, pictures: 4, failedTurns: 1 };

/** An AI SDK `Agent`, such as a `ToolLoopAgent`. Typed by shape, so that this package does not need `ai`. */
export interface AiSdkAgent {
  stream(options: { messages: never[]; abortSignal: AbortSignal }): PromiseLike<{
    readonly stream: AsyncIterable<{ readonly type: string }>;
    readonly responseMessages: PromiseLike<readonly unknown[]>;
  }>;
}

interface Pending {
  readonly approvalId: string;
  readonly toolCall: { readonly toolCallId: string; readonly toolName: string; readonly input: unknown };
}

/** The parts of its stream that matter here. */
type Part =
  | { type: "text-delta"; text: string }
  | ({ type: "tool-call" } & Pending["toolCall"])
  | { type: "tool-result" | "tool-error" | "tool-output-denied"; toolCallId: string; preliminary?: boolean }
  | ({ type: "tool-approval-request"; isAutomatic?: boolean } & Pending)
  | {
      type: "finish-step";
      usage: { inputTokens?: number; outputTokens?: number };
      response: { modelId: string };
    }
  | { type: "error"; error: unknown };

/**
 * Makes a Coffer agent of an AI SDK agent. It gets the conversation and its pictures, its tool calls are shown,
 * and its approvals are asked in the chat.
 */
export function aiSdkAgent(agent: AiSdkAgent): AgentProvider {
  if (typeof agent?.stream !== "function")
    throw new CofferError(
      "INVALID_OPTION",
      "aiSdkAgent needs an AI SDK agent, such as new ToolLoopAgent({ model }).",
    );
  return {
    async *run(request) {
      const { signal, owner } = request;
      const words = wordsIn(request.language);
      const asked = await userMessage(request, request.workspace, { ...ROOM, pictures: Infinity }, words);
      if (asked.unread.length > 0) yield { type: "notice", text: asked.unread.join("\n") };
      const past = await historyWithin(request, { ...ROOM, bytes: ROOM.bytes - asked.bytes });
      const messages: ModelMessage[] = [...past.messages, ...asked.messages];
      while (!signal.aborted) {
        const result = await agent.stream({ messages: [...messages] as never[], abortSignal: signal });
        const pending = yield* eventsOf(result.stream as AsyncIterable<Part>, request);
        if (pending.length === 0 || signal.aborted) return;
        const answers: ToolApprovalResponse[] = [];
        for (const { approvalId, toolCall } of pending) {
          const approved = await owner.approve(approvalOf(toolCall.toolName, toolCall.input, true, words));
          answers.push({
            type: "tool-approval-response",
            approvalId,
            approved,
            reason: approved ? undefined : DENIED,
          });
        }
        messages.push(...((await result.responseMessages) as ModelMessage[]), {
          role: "tool",
          content: answers,
        });
      }
    },
  };
}

/** Returns the calls that wait for an approval. */
async function* eventsOf(
  parts: AsyncIterable<Part>,
  { signal }: TurnRequest,
): AsyncGenerator<TurnEvent, Pending[]> {
  const pending: Pending[] = [];
  let text = "";
  function* flush(): Generator<TurnEvent> {
    if (text.trim()) yield { type: "text", text };
    text = "";
  }
  try {
    for await (const part of parts) {
      switch (part.type) {
        case "text-delta":
          text += part.text;
          break;
        case "tool-call":
          yield* flush();
          yield toolStart(part.toolCallId, part.toolName, part.input);
          break;
        case "tool-result":
        case "tool-error":
        case "tool-output-denied":
          if (!part.preliminary)
            yield { type: "tool-end", id: part.toolCallId, failed: part.type !== "tool-result" };
          break;
        case "tool-approval-request":
          if (!part.isAutomatic) pending.push(part);
          break;
        case "finish-step": {
          const { inputTokens = 0, outputTokens = 0 } = part.usage;
          yield* flush();
          yield { type: "usage", inputTokens, outputTokens, model: part.response.modelId };
          break;
        }
        case "error":
          throw part.error;
      }
    }
  } catch (error) {
    yield* flush();
    // Without a `cause`, since the SDK's errors hold the whole conversation.
    if (!signal.aborted) throw new CofferError("MODEL_FAILED", errorMessage(error));
  }
  yield* flush();
  return pending;
}
