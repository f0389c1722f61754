import { openaiErrors, pictureFromDataUrl, unixTime } from "./openai-shared.ts";
import {
  deltasOf,
  namedEvent,
  type OfferedTool,
  type Output,
  type Part,
  type Protocol,
  roleOf,
  textOf,
} from "./protocol.ts";

interface Tool {
  type: string;
  name?: string;
  tools?: Tool[];
}

type Content = string | { text?: string; image_url?: string }[];

interface Item {
  type?: string;
  role?: string;
  call_id?: string;
  content?: Content;
  output?: Content;
  tools?: Tool[];
}

interface Body {
  instructions?: string;
  input: string | Item[];
  tools?: Tool[];
}

export const openaiResponses: Protocol<Body> = {
  ...openaiErrors,
  api: "openai",
  parts: (body) => [{ kind: "system", text: body.instructions ?? "" }, ...itemsOf(body).flatMap(partsOf)],
  // Codex declares its tools among the input items.
  tools: (body) => [body, ...itemsOf(body)].flatMap(({ tools = [] }) => tools.flatMap(offered)),
  whole: response,
  stream(output) {
    const done = response(output);
    const started = { ...done, status: "in_progress", incomplete_details: null, output: [], usage: null };
    let sequence = 0;
    const event = (type: string, fields: object) =>
      namedEvent(`response.${type}`, { sequence_number: sequence++, ...fields });
    let head = event("created", { response: started });
    let tail = "";
    done.output.forEach((item, output_index) => {
      if ("content" in item) {
        const place = { item_id: item.id, output_index, content_index: 0 };
        const opened = { ...item, status: "in_progress", content: [] };
        head += event("output_item.added", { output_index, item: opened });
        head += event("content_part.added", { ...place, part: outputText("") });
        for (const delta of deltasOf(output.text)) head += event("output_text.delta", { ...place, delta });
        tail += event("output_text.done", { ...place, text: output.text });
      } else {
        tail += event("output_item.added", { output_index, item });
      }
      tail += event("output_item.done", { output_index, item });
    });
    return { head, tail: tail + event(done.status, { response: done }) };
  },
};

function itemsOf({ input }: Body): Item[] {
  return typeof input === "string" ? [{ role: "user", content: input }] : input;
}

function partsOf({ type = "message", role, content = [], call_id: id, output }: Item): Part[] {
  if (type.endsWith("_call")) return [{ kind: "tool-call", id }];
  if (type.endsWith("_call_output")) return [{ kind: "tool-result", id, text: textOf(output) }];
  if (type !== "message") return [];
  if (typeof content === "string") return [{ kind: roleOf(role), text: content }];
  return content.map(({ text = "", image_url }) =>
    image_url ? pictureFromDataUrl(image_url) : { kind: roleOf(role), text },
  );
}

function offered({ type, name = type, tools = [] }: Tool): OfferedTool[] {
  if (type !== "namespace") return [{ name, freeform: type === "custom" }];
  const prefix = name.startsWith("mcp__") ? `${name.replace(/__$/, "")}__` : "";
  return tools
    .flatMap(offered)
    .map((tool) => ({ ...tool, name: prefix + tool.name, wire: { namespace: name, name: tool.name } }));
}

function outputText(text: string) {
  return { type: "output_text", text, annotations: [] };
}

function callItem({ id, call }: Output) {
  if (!call) return [];
  const common = {
    id: `fc_${id}`,
    call_id: `call_${id}`,
    status: "completed",
    name: call.name,
    ...call.wire,
  };
  return call.freeform
    ? [{ ...common, type: "custom_tool_call", input: call.input }]
    : [{ ...common, type: "function_call", arguments: JSON.stringify(call.input) }];
}

function response(output: Output) {
  const { id, model, text, usage, truncated } = output;
  const message = { id: `msg_${id}`, type: "message", role: "assistant", status: "completed" };
  return {
    id: `resp_${id}`,
    object: "response",
    created_at: unixTime(),
    model,
    status: truncated ? "incomplete" : "completed",
    incomplete_details: truncated ? { reason: "max_output_tokens" } : null,
    output: [...(text ? [{ ...message, content: [outputText(text)] }] : []), ...callItem(output)],
    usage: {
      input_tokens: usage.inputTokens,
      input_tokens_details: { cached_tokens: usage.cachedTokens },
      output_tokens: usage.outputTokens,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: usage.inputTokens + usage.outputTokens,
    },
  };
}
