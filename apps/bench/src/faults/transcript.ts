import type { Command, Heard } from "./evidence.ts";
import { tagIn } from "./tasks.ts";

const SUMMARY = /^(?:✅|❌|⏹) (done|error|interrupted) · /;
const REPLY = /^m\d+ part /;
const QUEUE_FULL = /^The queue is full/;
const STOPPED = /^(?:Stopping the running turn|Nothing is running)\.(?: Dropped (\d+))?/;
const OPENED = /^New conversation with /;
/** True and useful to an owner, but no message's outcome. */
const ASIDE = /^Coffer was out of reach| could not resume this conversation/;

/** A turn as its chat saw it. */
export interface ToldTurn {
  readonly outcome: string;
  /** The prompts that its reply and summary name. None if it was stopped, or died, before it said a word. */
  readonly tags: readonly string[];
  readonly reply: string;
}

/** What an owner can tell from reading the chat. */
export interface Transcript {
  readonly turns: ToldTurn[];
  /** The prompts that a full queue turned away. */
  readonly refused: string[];
  readonly commands: Command[];
  /** How many prompts `/stop` said it had dropped. */
  dropped: number;
  /** Second copies of messages that were in flight. */
  repeats: number;
  readonly problems: string[];
}

export function readTranscript(heard: readonly Heard[]): Transcript {
  const told: Transcript = { turns: [], refused: [], commands: [], dropped: 0, repeats: 0, problems: [] };
  // Answers may overtake replies, so a copy follows its original only among its own kind.
  const latest: { answer?: Heard; reply?: Heard } = {};
  let reply: string[] = [];

  for (const message of heard) {
    const { text } = message;
    if (ASIDE.test(text)) continue;
    const kind = SUMMARY.test(text) || REPLY.test(text) ? "reply" : "answer";
    const previous = latest[kind];
    latest[kind] = message;
    if (previous?.text === text && previous.inFlight) {
      told.repeats++;
      continue;
    }

    const outcome = SUMMARY.exec(text)?.[1];
    const stopped = STOPPED.exec(text);
    if (outcome) {
      const tags = [...new Set([...reply, text].flatMap((part) => tagIn(part) ?? []))];
      told.turns.push({ outcome, tags, reply: reply.join("\n") });
      reply = [];
    } else if (kind === "reply") {
      if (reply.includes(text)) told.problems.push(`a part of ${tagIn(text)} came twice, with no cause`);
      reply.push(text);
    } else if (stopped) {
      told.commands.push("/stop");
      told.dropped += Number(stopped[1] ?? 0);
    } else if (OPENED.test(text)) told.commands.push("/new");
    else if (QUEUE_FULL.test(text)) told.refused.push(tagIn(text) ?? text);
    else told.problems.push(`the bot said something unexpected: ${text}`);
  }
  if (reply.length > 0) told.problems.push(`the reply to ${tagIn(reply.join())} has no summary`);
  return told;
}
