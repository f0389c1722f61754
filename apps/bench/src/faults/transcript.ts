import type { Heard } from "./evidence.ts";
import { DEFAULT_MODEL, tagIn } from "./tasks.ts";

const SUMMARY = /^(?:✅|❌|⏹) (done|error|interrupted) · /;
const REPLY = /^m\d+ part /;
const FILE_NOTICE =
  /^(Could not send|The agent did not get) \S+: (the gateway's disk is full|it changed before)/;
const QUEUE_FULL = /^The queue is full/;
const STOPPED = /^(?:Stopping the running turn|Nothing is running)\.(?: Dropped (\d+))?/;
const OPENED = /^New conversation with /;
const MODEL_SET = /^(?:Model set to (\w+)|Back to the default model)/;
const DECIDED = /^(Allowed\.|No approval is waiting|That answer came too soon)/;
/** True and useful to an owner, but no message's outcome. */
const ASIDES = [
  /^Coffer was out of reach/,
  / could not resume this conversation/,
  /^Queued as number /,
  /^That message is queued as a new prompt/,
  /^recorder asks to use /,
  /^Passed on to the running turn/,
  /^The running turn cannot take that/,
];

/** A turn as its chat saw it. */
export interface ToldTurn {
  readonly outcome: string;
  /** The prompts that its reply and summary name. None if it was stopped, or died, before it said a word. */
  readonly tags: readonly string[];
  readonly reply: string;
  readonly files: readonly string[];
  /** The chat was told that a file did not get through. */
  readonly lostFile: boolean;
}

/** What an owner can tell from reading the chat. */
export interface Transcript {
  readonly turns: ToldTurn[];
  /** The prompts that a full queue turned away. */
  readonly refused: string[];
  /** The commands that were answered, other than `/approve` and `/steer`. */
  readonly commands: string[];
  /** The answers to `/approve`. Two can be equal, so each copy of one is counted. */
  decisions: number;
  /** How many prompts `/stop` said it had dropped. */
  dropped: number;
  /** Second copies of messages that were in flight. */
  repeats: number;
  readonly problems: string[];
}

export function readTranscript(heard: readonly Heard[]): Transcript {
  const told: Transcript = {
    turns: [],
    refused: [],
    commands: [],
    decisions: 0,
    dropped: 0,
    repeats: 0,
    problems: [],
  };
  // Answers may overtake replies, so a copy follows its original only among its own kind.
  const latest = new Map<string, Heard>();
  let parts: Heard[] = [];

  for (const message of heard) {
    const { text, isFile } = message;
    const isAside = ASIDES.some((aside) => aside.test(text));
    if (DECIDED.test(text)) told.decisions++;
    if (DECIDED.test(text) || (isAside && !tagIn(text))) continue;
    const isPart = isFile || REPLY.test(text) || FILE_NOTICE.test(text);
    const outcome = SUMMARY.exec(text)?.[1];
    const kind = isAside ? text : isPart || outcome ? "reply" : "answer";
    const previous = latest.get(kind);
    latest.set(kind, message);
    if (previous?.text === text && previous.inFlight) {
      told.repeats++;
    } else if (outcome) {
      told.turns.push(readTurn(outcome, parts, text));
      parts = [];
    } else if (isAside ? previous : parts.some((part) => part.text === text)) {
      told.problems.push(`a message about ${tagIn(text)} came twice, with no cause`);
    } else if (isPart) parts.push(message);
    else if (!isAside) readAnswer(text, told);
  }
  if (parts[0]) told.problems.push(`the reply to ${tagIn(parts[0].text)} has no summary`);
  return told;
}

function readTurn(outcome: string, parts: readonly Heard[], summary: string): ToldTurn {
  const texts = parts.filter(({ isFile }) => !isFile).map(({ text }) => text);
  return {
    outcome,
    tags: [...new Set([...texts, summary].flatMap((text) => tagIn(text) ?? []))],
    reply: texts.filter((text) => REPLY.test(text)).join("\n"),
    files: parts.filter(({ isFile }) => isFile).map(({ text }) => text),
    lostFile: texts.some((text) => FILE_NOTICE.test(text)),
  };
}

function readAnswer(text: string, told: Transcript): void {
  const stopped = STOPPED.exec(text);
  const modelSet = MODEL_SET.exec(text);
  if (stopped) {
    told.commands.push("/stop");
    told.dropped += Number(stopped[1] ?? 0);
  } else if (modelSet) told.commands.push(`/model ${modelSet[1] ?? DEFAULT_MODEL}`);
  else if (OPENED.test(text)) told.commands.push("/new");
  else if (QUEUE_FULL.test(text)) told.refused.push(tagIn(text) ?? text);
  else told.problems.push(`the bot said something unexpected: ${text}`);
}
