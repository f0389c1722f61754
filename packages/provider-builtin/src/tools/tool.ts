import type {
  LanguageModelV4FunctionTool,
  LanguageModelV4Message,
  LanguageModelV4ProviderTool,
} from "@ai-sdk/provider";
import type { ApprovalRequest, HostTool } from "@coffer/agent-registry";
import type { Words } from "../words.ts";

/** One call of a tool, by the model. */
export interface ToolUse {
  readonly id: string;
  readonly input: unknown;
  /** The conversation up to the call. */
  readonly messages: readonly LanguageModelV4Message[];
}

/** A tool of any origin, ready for one turn. */
export interface Tool {
  readonly definition: LanguageModelV4FunctionTool | LanguageModelV4ProviderTool;
  /** Asks the owner where it must. Its result, or the message of its error, is for the model. */
  run(use: ToolUse): Promise<string>;
}

export const DENIED = "The user did not allow this. Do not try to get around that.";

export function fromHost({ name, description, inputSchema, call }: HostTool): Tool {
  const schema = inputSchema as unknown as LanguageModelV4FunctionTool["inputSchema"];
  return {
    definition: { type: "function", name, description, inputSchema: schema },
    run: ({ input }) => call(input),
  };
}

/** A request that shows the whole input, and offers to allow the tool for the conversation. */
export function approvalOf(tool: string, input: unknown, needsOwner: boolean, words: Words): ApprovalRequest {
  return {
    tool,
    detail: JSON.stringify(input ?? {}, null, 2),
    needsOwner,
    // What members allowed for themselves must not count once their calls need an owner.
    allowance: { key: `${needsOwner ? "owners-tool" : "tool"}:${tool}`, covers: words.everyCall(tool) },
  };
}

/** Settles like `work`, or rejects as soon as `signal` aborts, for code that may ignore the signal. */
export async function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  let abort = () => {};
  const aborted = new Promise<never>((_resolve, reject) => {
    abort = () => reject(signal.reason);
  });
  if (signal.aborted) abort();
  signal.addEventListener("abort", abort);
  return Promise.race([aborted, work]).finally(() => signal.removeEventListener("abort", abort));
}

/** The beginning of a text that is over `bytes`, with a note of how much is missing. */
export function cutTo(text: string, bytes: number): string {
  const size = Buffer.byteLength(text);
  if (size <= bytes) return text;
  return `${Buffer.from(text).toString("utf8", 0, bytes)}\n(Cut short: ${size - bytes} more bytes are left out.)`;
}
