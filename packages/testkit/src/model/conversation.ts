import type { Part } from "./protocol.ts";
import type { ModelRequest, Picture } from "./script.ts";

type Conversation = Pick<
  ModelRequest,
  "system" | "added" | "messages" | "prompt" | "pictures" | "toolResults"
>;

/** What the agent CLIs and the bridges write in the user's role: tagged passages, and whole blocks. */
const ADDED_PASSAGE =
  /<(system-reminder|environment_context|turn_aborted|task-notification|chat-instructions|local-command-\w+|command-(?:name|message|args))>.*?<\/\1>/gs;
const ADDED_BLOCK = /^(# AGENTS\.md instructions|\[Request interrupted by user|\[Image[: ]|<\/?image\b)/;

/** How Claude Code passes on what the user typed during a turn, in the role of the system or the user. */
const STEERED =
  /^(?:<system-reminder>\s*)?The user sent a new message while you were working:\n(.*?)\n\nThis is how /s;

/** Tells what the user typed from what the client added, and finds the exchange that is under way. */
export function readConversation(parts: readonly Part[]): Conversation {
  requireResults(parts);
  const system: string[] = [];
  const added: string[] = [];
  const messages: ModelRequest["messages"][number][] = [];
  let prompt = "";
  let pictures: Picture[] = [];
  let toolResults: string[] = [];
  let answered = false;

  for (const part of parts.map(unwrapSteering)) {
    if (part.kind === "tool-call") {
      answered = false;
      continue;
    }
    if (part.kind === "assistant") {
      if (part.text) messages.push({ role: "assistant", text: part.text });
      answered = true;
      continue;
    }
    if (answered) [prompt, pictures, toolResults, answered] = ["", [], [], false];
    if (part.kind === "picture") pictures.push(part.picture);
    else if (part.kind === "tool-result") toolResults.push(part.text);
    else if (part.kind === "system") system.push(part.text);
    else {
      const text = typedText(part.text, added);
      if (!text) continue;
      messages.push({ role: "user", text });
      [prompt, toolResults] = [text, []];
    }
  }
  return {
    system: system.join("\n").trim(),
    added: added.join("\n"),
    messages,
    prompt,
    pictures,
    toolResults,
  };
}

function unwrapSteering(part: Part): Part {
  const text = (part.kind === "system" || part.kind === "user") && STEERED.exec(part.text)?.[1];
  return text ? { kind: "user", text } : part;
}

/** The real APIs refuse a call without its result, so a client that keeps one can never go on. */
function requireResults(parts: readonly Part[]): void {
  const open = new Set<string>();
  for (const part of parts) {
    if (part.kind === "tool-call" && part.id) open.add(part.id);
    if (part.kind === "tool-result" && part.id) open.delete(part.id);
  }
  if (open.size > 0) throw new Error(`No result was found for the tool call ${[...open].join(", ")}.`);
}

function typedText(text: string, added: string[]): string {
  const setAside = (passage: string) => {
    added.push(passage);
    return "";
  };
  return ADDED_BLOCK.test(text) ? setAside(text) : text.replace(ADDED_PASSAGE, setAside).trim();
}
