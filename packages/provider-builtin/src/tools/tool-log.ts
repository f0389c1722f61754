import { createHash, randomBytes } from "node:crypto";
import type { LanguageModelV4Message, LanguageModelV4ToolResultPart } from "@ai-sdk/provider";
import type { PastTurn, TurnEvent, TurnRequest } from "@coffer/agent-registry";
import { z } from "zod";
import { cutTo } from "./tool.ts";

const KEPT_BYTES = 4_000;
/** The log is saved with the conversation after every call, so it stays small. */
const LOG_BYTES = 48_000;
const TURNS_SEARCHED = 50;
/** A past turn has no id, so a digest of this many turns before it marks its place in the history. */
const TURNS_IN_PLACE = 2;

const loggedCall = z.object({
  /** The same for the calls of one turn. */
  turn: z.string(),
  place: z.string(),
  id: z.string(),
  name: z.string(),
  input: z.string(),
  result: z.string(),
  failed: z.boolean(),
});
type LoggedCall = z.infer<typeof loggedCall>;

const savedState = z.object({ toolCalls: z.array(loggedCall) });

/** What a call came to. */
export interface Outcome {
  readonly result: string;
  readonly failed: boolean;
}

export function resultPart(
  id: string,
  name: string,
  { result, failed }: Outcome,
): LanguageModelV4ToolResultPart {
  const output = { type: failed ? "error-text" : "text", value: result } as const;
  return { type: "tool-result", toolCallId: id, toolName: name, output };
}

/** The newest tool calls of a conversation, kept in its resume state, since its history holds only words. */
export class ToolLog {
  readonly #conversation: TurnRequest["conversation"];
  readonly #calls: LoggedCall[];
  #thisTurn: Pick<LoggedCall, "turn" | "place"> | undefined;

  constructor(conversation: TurnRequest["conversation"]) {
    this.#conversation = conversation;
    this.#calls = conversation.resume
      ? (savedState.safeParse(conversation.resume).data?.toolCalls ?? [])
      : [];
  }

  /** Each past turn's calls as messages, by how many turns have come after it. */
  async earlier(): Promise<ReadonlyMap<number, LanguageModelV4Message[]>> {
    const found = new Map<number, LanguageModelV4Message[]>();
    if (this.#calls.length === 0) return found;
    const turns = await this.#conversation.history(TURNS_SEARCHED);
    let left = this.#calls;
    for (let at = turns.length - 1; at >= 0 && left.length > 0; at--) {
      const here = placeAfter(turns.slice(0, at));
      const turn = left.findLast(({ place }) => place === here)?.turn;
      if (!turn) continue;
      found.set(turns.length - 1 - at, messagesOf(left.filter((call) => call.turn === turn)));
      left = left.filter((call) => call.turn !== turn);
    }
    return found;
  }

  /** Notes a call, or replaces the note with the same `id`. It returns the event that saves the log. */
  async note(id: string, name: string, input: unknown, { result, failed }: Outcome): Promise<TurnEvent> {
    this.#thisTurn ??= { turn: newId(), place: placeAfter(await this.#conversation.history(TURNS_IN_PLACE)) };
    const json = JSON.stringify(input);
    if (this.#calls.at(-1)?.id === id) this.#calls.pop();
    this.#calls.push({
      ...this.#thisTurn,
      id,
      name,
      input: json.length > KEPT_BYTES ? JSON.stringify({ shortened: cutTo(json, KEPT_BYTES) }) : json,
      result: cutTo(result, KEPT_BYTES),
      failed,
    });
    while (JSON.stringify(this.#calls).length > LOG_BYTES) this.#calls.shift();
    return { type: "resume", state: { ...Object(this.#conversation.resume), toolCalls: [...this.#calls] } };
  }
}

/** Nine letters and digits, which every API takes as a call's id, since the model may change between turns. */
export function newId(): string {
  return randomBytes(5).toString("hex").slice(1);
}

function placeAfter(turns: readonly PastTurn[]): string {
  const words = turns.slice(-TURNS_IN_PLACE).map(({ prompt, reply }) => [prompt, reply]);
  return createHash("sha256").update(JSON.stringify(words)).digest("base64url").slice(0, 16);
}

function messagesOf(calls: readonly LoggedCall[]): LanguageModelV4Message[] {
  return calls.flatMap((call): LanguageModelV4Message[] => [
    {
      role: "assistant",
      content: [
        { type: "tool-call", toolCallId: call.id, toolName: call.name, input: JSON.parse(call.input) },
      ],
    },
    { role: "tool", content: [resultPart(call.id, call.name, call)] },
  ]);
}
