import { deltasOf, namedEvent, type Output, type Part, type Protocol, roleOf, textOf } from "./protocol.ts";

interface Block {
  type: string;
  id?: string;
  tool_use_id?: string;
  text?: string;
  content?: string | Block[];
  source?: { media_type: string; data: string };
}

interface Body {
  system?: string | Block[];
  messages: { role: string; content: string | Block[] }[];
  tools?: { name: string }[];
}

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

export const anthropicMessages: Protocol<Body> = {
  api: "anthropic",
  parts: ({ system, messages }) => [
    { kind: "system", text: textOf(system) },
    ...messages.flatMap(({ role, content }) =>
      typeof content === "string"
        ? { kind: roleOf(role), text: content }
        : content.flatMap((block) => partsOf(role, block)),
    ),
  ],
  tools: ({ tools = [] }) => tools.map(({ name }) => ({ name })),
  whole: message,
  stream(output) {
    const { content, stop_reason, usage, ...rest } = message(output);
    const start = { ...rest, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
    let head = namedEvent("message_start", { message: start });
    let tail = "";
    if (output.text) {
      head += namedEvent("content_block_start", { index: 0, content_block: { type: "text", text: "" } });
      for (const text of deltasOf(output.text)) {
        head += namedEvent("content_block_delta", { index: 0, delta: { type: "text_delta", text } });
      }
      tail += namedEvent("content_block_stop", { index: 0 });
    }
    if (output.call) {
      const index = content.length - 1;
      const delta = { type: "input_json_delta", partial_json: JSON.stringify(output.call.input) };
      tail += namedEvent("content_block_start", { index, content_block: { ...content[index], input: {} } });
      tail += namedEvent("content_block_delta", { index, delta });
      tail += namedEvent("content_block_stop", { index });
    }
    tail += namedEvent("message_delta", { delta: { stop_reason, stop_sequence: null }, usage });
    return { head, tail: tail + namedEvent("message_stop") };
  },
  error: ({ status, message }) => ({
    type: "error",
    error: { type: ERROR_TYPES[status] ?? "api_error", message },
  }),
  unknownModel: (model) => ({ status: 404, message: `model: ${model}` }),
};

function partsOf(role: string, block: Block): Part[] {
  if (block.type === "tool_use") return [{ kind: "tool-call", id: block.id }];
  if (block.type === "tool_result")
    return [{ kind: "tool-result", id: block.tool_use_id, text: textOf(block.content) }];
  if (block.type === "image" && block.source) {
    return [{ kind: "picture", picture: { mediaType: block.source.media_type, base64: block.source.data } }];
  }
  return block.text === undefined ? [] : [{ kind: roleOf(role), text: block.text }];
}

function message({ id, model, text, call, usage, truncated }: Output) {
  const finished = call ? "tool_use" : "end_turn";
  return {
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model,
    content: [
      ...(text ? [{ type: "text", text }] : []),
      ...(call ? [{ type: "tool_use", id: `toolu_${id}`, name: call.name, input: call.input }] : []),
    ],
    stop_reason: truncated ? "max_tokens" : finished,
    stop_sequence: null,
    usage: {
      input_tokens: usage.inputTokens - usage.cachedTokens,
      cache_creation_input_tokens: 0,
      cache_read_input_tokens: usage.cachedTokens,
      output_tokens: usage.outputTokens,
    },
  };
}
