import type { AgentProvider } from "./provider.ts";
import type { TurnRequest } from "./turn-request.ts";

/** As much as the switchboard keeps of a reply. A generator that never ends must not fill the memory. */
const MAX_CHARACTERS = 16_000_000;

type Reply = string | AsyncIterable<string> | Iterable<string>;

/** An agent from a plain function: the prompt in, a Markdown reply out. Fragments are joined into one message. */
export type AgentFunction = (prompt: string, request: TurnRequest) => Reply | Promise<Reply>;

/** Makes a provider of a function. The registry does this by itself when given one. */
export function textAgent(answer: AgentFunction): AgentProvider {
  return {
    async *run(request) {
      const { signal } = request;
      // A function that ignores the signal must not keep an interrupted turn open.
      const interrupted = new Promise<void>((resolve) => {
        signal.addEventListener("abort", () => resolve(), { once: true });
      });
      let text = "";
      const read = async (): Promise<void> => {
        for await (const fragment of fragmentsOf(await answer(request.prompt, request))) {
          if (signal.aborted) return;
          if (typeof fragment !== "string") throw notText(fragment);
          text += fragment;
          if (text.length > MAX_CHARACTERS && fragment !== text)
            throw new Error(`The agent's reply has passed ${MAX_CHARACTERS} characters.`);
        }
      };
      try {
        await Promise.race([read(), interrupted]);
      } finally {
        // What came before a failure or a stop is still worth reading.
        if (text) yield { type: "text", text };
      }
    },
  };
}

function fragmentsOf(reply: unknown): AsyncIterable<unknown> | Iterable<unknown> {
  if (reply === undefined || reply === null) return [];
  const isStream = typeof reply === "object" && (Symbol.asyncIterator in reply || Symbol.iterator in reply);
  return isStream ? (reply as AsyncIterable<unknown>) : [reply];
}

function notText(value: unknown): Error {
  return new Error(
    `An agent function must return its reply as a string, or yield it as strings, and this one gave a value of type ${typeof value}. To yield events, give { async *run(request) {} } in its place.`,
  );
}
