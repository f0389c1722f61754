import type { ModelAnswer, ModelRequest } from "./script.ts";

const INSTRUCTION = /^([a-z]+)(?::\s*(.*))?$/is;

/** The last line of the transcript that a switchboard puts before a prompt for an agent with no memory. */
export const RECAP_ENDING = "[End of the transcript. The user's new message follows.]";

/**
 * A model that does as the prompt says. A recap before the prompt counts as an earlier prompt.
 *
 * | prompt | answer |
 * |---|---|
 * | `say: TEXT` | `TEXT` |
 * | `run: COMMAND` | runs the first line in the client's shell, then `Output: …` |
 * | `escalate: COMMAND`, `background: COMMAND` | the same, outside the sandbox or in the background |
 * | `tool: NAME JSON` | calls that tool, then `Output: …` |
 * | `recall` | `You said: …`, with every earlier prompt |
 * | `model` | `I am NAME.` |
 * | `fail`, `fail: STATUS` | an HTTP error, 400 unless given, that says `The script failed on purpose.` |
 * | `hang`, `hang: TEXT` | streams the text, then waits until it is released |
 * | anything else | `Echo: PROMPT`, and how many pictures came with it |
 */
export function defaultScript(request: ModelRequest): ModelAnswer {
  const { pictures, toolResults } = request;
  const recaps = request.prompt.split(`${RECAP_ENDING}\n\n`);
  const prompt = recaps.pop() ?? "";
  if (toolResults.length > 0) return `Output: ${toolResults.at(-1)?.trim()}`;
  const [, verb = "", argument = ""] = INSTRUCTION.exec(prompt) ?? [];
  const [line = ""] = argument.split("\n", 1);
  switch (verb.toLowerCase()) {
    case "say":
      return argument;
    case "run":
      return { shell: line };
    case "escalate":
      return { shell: line, escalate: true };
    case "background":
      return { shell: line, background: true };
    case "tool": {
      const [name = ""] = line.split(" ", 1);
      return { tool: { name, input: JSON.parse(line.slice(name.length).trim() || "{}") } };
    }
    case "recall": {
      const earlier = request.messages.filter(({ role }) => role === "user").slice(0, -1);
      return `You said: ${[...earlier.map(({ text }) => text), ...recaps].join("; ") || "nothing"}`;
    }
    case "model":
      return `I am ${request.model}.`;
    case "fail":
      return { error: { status: Number(line) || 400, message: "The script failed on purpose." } };
    case "hang":
      return { text: argument || "Released.", ending: "hang" };
    default: {
      const seen = pictures.length > 0 ? ` (pictures: ${pictures.length})` : "";
      return prompt || seen ? `Echo: ${prompt}${seen}` : "Noted.";
    }
  }
}
