import type { Tool as SdkTool } from "@ai-sdk/provider-utils";
import { CofferError, type TurnRequest } from "@coffer/agent-registry";
import { wordsIn } from "../words.ts";
import { approvalOf, DENIED, type Tool } from "./tool.ts";

/** What the AI SDK's `tool()` returns, by name. Typed by shape, so that it need not be this package's copy. */
export type CodeTools = Readonly<Record<string, { readonly inputSchema: unknown }>>;

/** What every model's API takes. */
const TOOL_NAME = /^[\w-]{1,64}$/;

export function checkCodeTools(tools: CodeTools): void {
  for (const [name, tool] of Object.entries(tools)) {
    const refuse = (problem: string) => new CofferError("INVALID_OPTION", `tools.${name} ${problem}`);
    if (!TOOL_NAME.test(name)) throw refuse('needs a name of up to 64 letters, digits, "_" and "-".');
    const { execute, isProviderExecuted, needsApproval } = Object(tool);
    if (!isProviderExecuted && typeof execute !== "function")
      throw refuse(`has no "execute". Make it with the AI SDK's tool({ inputSchema, execute }).`);
    if (isProviderExecuted && needsApproval)
      throw refuse(`is run by the model's API, which cannot wait for an approval. Remove "needsApproval".`);
  }
}

/** The embedder's tools. Their `context` is the turn's request, which says who is asking. */
export async function fromCode(tools: CodeTools, request: TurnRequest): Promise<Tool[]> {
  const { asSchema, executeTool, validateTypes } = await import("@ai-sdk/provider-utils");

  async function definitionOf(name: string, tool: SdkTool): Promise<Tool["definition"]> {
    if (tool.type === "provider") return { type: "provider", name, id: tool.id, args: tool.args };
    const { description, strict, inputExamples, providerOptions } = tool;
    return {
      type: "function",
      name,
      description: typeof description === "function" ? description({ context: request }) : description,
      inputSchema: await asSchema(tool.inputSchema).jsonSchema,
      strict,
      inputExamples,
      providerOptions,
    };
  }

  async function convert([name, tool]: [string, SdkTool]): Promise<Tool> {
    return {
      definition: await definitionOf(name, tool),
      async run({ id: toolCallId, input: given, messages }) {
        const { execute, needsApproval, toModelOutput } = tool;
        if (!execute) throw new Error(`${name} can be run only by the model's API.`);
        const input = await validateTypes({ value: given, schema: tool.inputSchema });
        const options = {
          toolCallId,
          messages: [...messages],
          // The SDK types it for one known tool.
          context: request as never,
          abortSignal: request.signal,
        };
        const asks =
          typeof needsApproval === "function" ? await needsApproval(input, options) : needsApproval;
        if (asks && !(await request.owner.approve(approvalOf(name, given, true, wordsIn(request.language)))))
          throw new Error(DENIED);
        request.signal.throwIfAborted();
        let output: unknown;
        for await (const part of executeTool({
          tool: { ...tool, execute },
          input,
          options,
        }))
          output = part.output;
        if (toModelOutput) output = Object(await toModelOutput({ toolCallId, input, output })).value;
        return typeof output === "string" ? output : JSON.stringify(output ?? null);
      },
    };
  }

  return Promise.all(Object.entries(tools as Record<string, SdkTool>).map(convert));
}
