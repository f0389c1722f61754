import type { AgentProvider } from "./provider.ts";
import type { TurnRequest } from "./turn-request.ts";

/** An agent from a plain function: the prompt in, a Markdown reply out. */
export type AgentFunction = (prompt: string, request: TurnRequest) => string | Promise<string>;

/** Makes a provider of a function. The registry does this by itself when given one. */
export function textAgent(answer: AgentFunction): AgentProvider {
  return {
    async *run(request) {
      // A function that ignores the signal must not keep an interrupted turn open.
      const interrupted = new Promise<undefined>((resolve) => {
        request.signal.addEventListener("abort", () => resolve(undefined), { once: true });
      });
      const text = await Promise.race([answer(request.prompt, request), interrupted]);
      if (text === undefined || text === null) return;
      if (typeof text !== "string") {
        throw new Error(
          `An agent function must return its reply as a string, and this one returned a value of type ${typeof text}. To yield events, give { async *run(request) {} } in its place.`,
        );
      }
      if (text) yield { type: "text", text };
    },
  };
}
