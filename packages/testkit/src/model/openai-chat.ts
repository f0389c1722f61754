import { openaiErrors, pictureFromDataUrl, unixTime } from "./openai-shared.ts";
import { deltasOf, type Output, type Part, type Protocol, roleOf, textOf } from "./protocol.ts";

interface Message {
  role: string;
  content?: string | { text?: string; image_url?: { url: string } }[] | null;
  tool_calls?: { id: string }[] | null;
  tool_call_id?: string;
}

interface Body {
  messages: Message[];
  tools?: { function: { name: string } }[];
  stream_options?: { include_usage?: boolean };
}

export const openaiChat: Protocol<Body> = {
  ...openaiErrors,
  api: "openai-compatible",
  parts: ({ messages }) => messages.flatMap(partsOf),
  tools: ({ tools = [] }) => tools.map((tool) => ({ name: tool.function.name })),
  whole(output) {
    const message = { role: "assistant", content: output.text || null, tool_calls: toolCalls(output) };
    return {
      ...envelope(output, "chat.completion"),
      choices: [{ index: 0, message, finish_reason: finishReason(output) }],
      usage: usageOf(output),
    };
  },
  stream(output, body) {
    const common = envelope(output, "chat.completion.chunk");
    const chunk = (fields: object) => `data: ${JSON.stringify({ ...common, ...fields })}\n\n`;
    const choice = (delta: object, finish_reason: string | null = null) =>
      chunk({ choices: [{ index: 0, delta, finish_reason }] });
    let head = choice({ role: "assistant", content: "" });
    for (const content of deltasOf(output.text)) head += choice({ content });
    let tail = output.call ? choice({ tool_calls: toolCalls(output) }) : "";
    tail += choice({}, finishReason(output));
    if (body.stream_options?.include_usage) tail += chunk({ choices: [], usage: usageOf(output) });
    return { head, tail: `${tail}data: [DONE]\n\n` };
  },
};

function partsOf({ role, content, tool_calls, tool_call_id }: Message): Part[] {
  if (role === "tool") return [{ kind: "tool-result", id: tool_call_id, text: textOf(content) }];
  const blocks = typeof content === "string" ? [{ text: content }] : (content ?? []);
  const parts = blocks.map(({ text = "", image_url }): Part => {
    return image_url ? pictureFromDataUrl(image_url.url) : { kind: roleOf(role), text };
  });
  return [...parts, ...(tool_calls ?? []).map(({ id }): Part => ({ kind: "tool-call", id }))];
}

function envelope({ id, model }: Output, object: string) {
  return { id: `chatcmpl-${id}`, object, created: unixTime(), model };
}

function toolCalls({ id, call }: Output) {
  if (!call) return undefined;
  const invocation = { name: call.name, arguments: JSON.stringify(call.input) };
  return [{ index: 0, id: `call_${id}`, type: "function", function: invocation }];
}

function finishReason({ call, truncated }: Output): string {
  if (truncated) return "length";
  return call ? "tool_calls" : "stop";
}

function usageOf({ usage }: Output) {
  return {
    prompt_tokens: usage.inputTokens,
    completion_tokens: usage.outputTokens,
    total_tokens: usage.inputTokens + usage.outputTokens,
    prompt_tokens_details: { cached_tokens: usage.cachedTokens },
  };
}
