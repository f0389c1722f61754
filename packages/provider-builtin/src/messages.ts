import type { LanguageModelV4FilePart, LanguageModelV4Message } from "@ai-sdk/provider";
import type { PastTurn, TurnRequest } from "@coffer/agent-registry";
import { readAttachment } from "./attachments.ts";
import { type Words, wordsIn } from "./words.ts";

/** Sizes are UTF-8 bytes. Three to a token errs on the safe side for prose and code in most languages. */
export const BYTES_PER_TOKEN = 3;
const PICTURE_BYTES = 1600 * BYTES_PER_TOKEN;
const MESSAGE_OVERHEAD_BYTES = 4 * BYTES_PER_TOKEN;

/** Most conversations are short or soon fill the context, so the long read is seldom needed. */
const FIRST_READ_TURNS = 50;
const MOST_TURNS = 500;

/** An amount of context. */
interface Room {
  readonly bytes: number;
  readonly pictures: number;
}

/** An amount of history. */
export interface HistoryRoom extends Room {
  /** Turns that failed. After an outage the model needs their prompts, but one may be what the API refuses. */
  readonly failedTurns: number;
}

/** Messages, with the room that they take. */
export interface Passage extends Room {
  readonly messages: LanguageModelV4Message[];
}

/** A prompt and its attachments as one message. `unread` says which were left out, and why. */
export async function userMessage(
  { prompt, attachments }: Pick<PastTurn, "prompt" | "attachments">,
  workspace: string,
  room: Room,
  words: Words = wordsIn("en"),
): Promise<Passage & { readonly unread: string[] }> {
  let text = prompt.trim() ? prompt : "(no text)";
  const pictures: LanguageModelV4FilePart[] = [];
  const unread: string[] = [];
  const bytes = () => sizeOf(text) + pictures.length * PICTURE_BYTES;
  for (const attachment of attachments) {
    const name = JSON.stringify(attachment.name);
    const content =
      attachment.imageType && pictures.length >= room.pictures
        ? { unread: words.whyNoPictures }
        : await readAttachment(attachment, workspace, room.bytes - bytes(), words);
    if ("picture" in content) pictures.push(content.picture);
    else if ("text" in content) text += `\n\n<file name=${name}>\n${content.text}\n</file>`;
    else {
      unread.push(words.unread(name, content.unread));
      text += `\n\n(${unread.at(-1)})`;
    }
  }
  const message: LanguageModelV4Message = { role: "user", content: [{ type: "text", text }, ...pictures] };
  return { messages: [message], bytes: bytes(), pictures: pictures.length, unread };
}

/** The newest turns that fit, back to the last compaction. Roles alternate, as many local models demand. */
export async function historyWithin(
  { conversation, workspace }: TurnRequest,
  room: HistoryRoom,
  /** Past tool calls, by how many turns have come after theirs. */
  toolCalls?: ReadonlyMap<number, readonly LanguageModelV4Message[]>,
): Promise<Passage & HistoryRoom> {
  const newestFirst: LanguageModelV4Message[] = [];
  let bytes = 0;
  let pictures = 0;
  let failedTurns = 0;
  let age = 0;
  for await (const whole of turnsNewestFirst(conversation)) {
    const calls = toolCalls?.get(age++) ?? [];
    if (whole.kind === "compact" && whole.outcome === "done") break;
    const failed = whole.outcome === "error" && !whole.reply;
    if (whole.kind !== "prompt" || (failed && failedTurns >= room.failedTurns)) continue;
    const turn = newestFirst.length === 0 ? cutToFit(whole, room.bytes) : whole;
    const reply = replyOf(turn);
    const left = { bytes: room.bytes - bytes - sizeOf(reply), pictures: room.pictures - pictures };
    const asked = await userMessage(turn, workspace, left);
    // A prompt that failed for its size must not hide all that came before it.
    if (asked.bytes > left.bytes && failed) continue;
    if (asked.bytes > left.bytes) break;
    if (failed) failedTurns++;
    newestFirst.push({ role: "assistant", content: [{ type: "text", text: reply }] });
    bytes += asked.bytes + sizeOf(reply);
    const callBytes = calls.length > 0 ? sizeOf(JSON.stringify(calls)) : 0;
    if (bytes + callBytes <= room.bytes) {
      newestFirst.push(...calls.toReversed());
      bytes += callBytes;
    }
    newestFirst.push(...asked.messages);
    pictures += asked.pictures;
  }
  return { messages: newestFirst.reverse(), bytes, pictures, failedTurns };
}

async function* turnsNewestFirst({ history }: TurnRequest["conversation"]): AsyncIterable<PastTurn> {
  const newest = await history(FIRST_READ_TURNS);
  yield* newest.toReversed();
  if (newest.length < FIRST_READ_TURNS) return;
  yield* (await history(MOST_TURNS)).slice(0, -FIRST_READ_TURNS).reverse();
}

function replyOf({ reply, outcome }: PastTurn): string {
  if (outcome === "done") return reply.trim() ? reply : "(no reply)";
  if (outcome === "error" && !reply) return "(No reply: the request failed.)";
  return `${reply}\n\n(This reply was stopped before its end.)`.trimStart();
}

/** Keeps the beginning of a turn that would otherwise leave the model with no history at all. */
function cutToFit(turn: PastTurn, roomBytes: number): PastTurn {
  if (sizeOf(turn.prompt) + sizeOf(replyOf(turn)) <= roomBytes) return turn;
  const share = Math.max(0, Math.floor(roomBytes / 3));
  const cut = (text: string) =>
    sizeOf(text) <= share ? text : `${Buffer.from(text).toString("utf8", 0, share)}… (cut short)`;
  return { ...turn, prompt: cut(turn.prompt), reply: cut(turn.reply) };
}

export function sizeOf(text: string): number {
  return Buffer.byteLength(text) + MESSAGE_OVERHEAD_BYTES;
}
