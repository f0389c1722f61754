import { type LaneEvidence, notesOf, type Said } from "./evidence.ts";
import { backlogsAreTaken, oneDecisionForOneRequest, repliesAreTheirOwn } from "./judge-content.ts";
import { readTranscript, type Transcript } from "./transcript.ts";

/** What became of the messages. `messages` is the sum of the seven that follow it, unless one was lost. */
export interface Tally {
  messages: number;
  done: number;
  error: number;
  interrupted: number;
  refused: number;
  dropped: number;
  commands: number;
  /** Taken into a running turn. */
  steered: number;
  /** Taken by a turn that was cut off before that could be stored, and so run as the next prompt. */
  steeredAgain: number;
  allowed: number;
  files: number;
  runs: number;
  botMessages: number;
  repeats: number;
}

export interface Verdict {
  readonly tally: Tally;
  /** Each broken promise. */
  readonly problems: string[];
}

type Check = (lane: LaneEvidence, told: Transcript) => Iterable<string>;

const CHECKS: readonly Check[] = [
  everyMessageHasOneOutcome,
  nothingRanTwice,
  steeringArrivedOnce,
  orderHeld,
  auditAgrees,
  repliesAreTheirOwn,
  oneDecisionForOneRequest,
  backlogsAreTaken,
];

/** Holds lanes that have come to rest to Coffer's promises. */
export function judge(lanes: readonly LaneEvidence[]): Verdict {
  const cases = lanes.map((lane) => ({ lane, told: readTranscript(lane.heard) }));
  const total = (count: (one: (typeof cases)[number]) => number): number =>
    cases.reduce((sum, one) => sum + count(one), 0);
  const turns = (outcome: string): number =>
    total(({ told }) => told.turns.filter((turn) => turn.outcome === outcome).length);
  return {
    tally: {
      messages: total(({ lane }) => lane.said.length),
      done: turns("done"),
      error: turns("error"),
      interrupted: turns("interrupted"),
      refused: total(({ told }) => told.refused.length),
      dropped: total(({ told }) => told.dropped),
      commands: total(({ lane, told }) => told.commands.length + lane.said.filter(isApproval).length),
      steered: total(({ lane }) => notesOf(lane, "steered").length - steeredAgain(lane).length),
      steeredAgain: total(({ lane }) => steeredAgain(lane).length),
      allowed: total(({ lane }) => notesOf(lane, "allowed").length),
      files: total(({ told }) => told.turns.flatMap(({ files }) => files).length),
      runs: total(({ lane }) => runsOf(lane).length),
      botMessages: total(({ lane }) => lane.heard.length),
      repeats: total(({ told }) => told.repeats),
    },
    problems: cases.flatMap(({ lane, told }) =>
      [...told.problems, ...CHECKS.flatMap((check) => [...check(lane, told)])].map(
        (problem) => `${lane.name}: ${problem}`,
      ),
    ),
  };
}

function* everyMessageHasOneOutcome(lane: LaneEvidence, told: Transcript): Iterable<string> {
  const { said } = lane;
  for (const { name, acknowledged } of said) if (!acknowledged) yield `${name} was never acknowledged`;

  const commands = said.filter((one) => isCommand(one) && !isApproval(one)).map(({ name }) => name);
  if (commands.join() !== told.commands.join())
    yield `${commands.length} commands got ${told.commands.length} answers, or the wrong ones`;

  for (const { tags } of told.turns) if (tags.length > 1) yield `${tags.join(" and ")} share one summary`;
  const named = namedIn(told);
  for (const tag of repeated(named)) yield `${tag} has more than one outcome`;
  const prompts = new Set(said.filter((one) => !isCommand(one)).map(({ name }) => name));
  for (const tag of new Set(named)) if (!prompts.delete(tag)) yield `${tag} was never said in this lane`;
  for (const { tag } of notesOf(lane, "steered")) prompts.delete(tag);

  // `/stop` tells how many it dropped, and some summaries name no prompt. Those must add up exactly.
  const nameless = told.dropped + namelessTurns(told);
  if (prompts.size !== nameless)
    yield `${nameless} outcomes name no prompt, but ${prompts.size} prompts have none: ${[...prompts].join(" ")}`;
}

function* nothingRanTwice(lane: LaneEvidence, told: Transcript): Iterable<string> {
  const ran = runsOf(lane);
  for (const tag of repeated(ran)) yield `${tag} ran twice`;
  const runs = new Set(ran);
  for (const tag of told.refused) if (runs.has(tag)) yield `${tag} was refused, and ran`;
  for (const { outcome, tags } of told.turns)
    if (outcome === "done" && !tags.every((tag) => runs.has(tag))) yield `${tags[0]} is done, and never ran`;
  for (const tag of namedIn(told)) runs.delete(tag);
  if (runs.size > namelessTurns(told)) yield `some of these ran with no summary: ${[...runs].join(" ")}`;
}

function* steeringArrivedOnce(lane: LaneEvidence, told: Transcript): Iterable<string> {
  for (const tag of repeated(notesOf(lane, "steered").map(({ tag }) => tag))) yield `${tag} steered twice`;
  for (const { tag, into } of steeredAgain(lane)) {
    if (!told.turns.some(({ outcome, tags }) => outcome === "interrupted" && tags.includes(into)))
      yield `${tag} steered a turn that was not cut off, and also ran`;
  }
}

function* orderHeld(lane: LaneEvidence, told: Transcript): Iterable<string> {
  // Steering words go ahead of the queue.
  const placed = lane.said.map((one, place) => ({ ...one, place })).filter((one) => !one.isSteering);
  const places = new Map(placed.map((one) => [one.name, one]));
  for (const [verb, tags] of Object.entries({
    ran: runsOf(lane),
    "was answered": told.turns.flatMap((turn) => turn.tags),
  })) {
    let furthest: Said | undefined;
    for (const one of tags.flatMap((tag) => places.get(tag) ?? [])) {
      if (furthest && one.place < furthest.behind) yield `${furthest.name} ${verb} before ${one.name}`;
      if (!furthest || one.behind > furthest.behind) furthest = one;
    }
  }
}

function* auditAgrees({ audited }: LaneEvidence, told: Transcript): Iterable<string> {
  const starts = audited.filter(({ outcome }) => !outcome).map(({ turnId }) => turnId);
  const ends = audited.filter(({ outcome }) => outcome);
  for (const id of repeated(starts)) yield `turn ${id} has more than one CHANNEL_TURN_STARTED`;
  if (starts.length !== told.turns.length)
    yield `${told.turns.length} turns have ${starts.length} CHANNEL_TURN_STARTED records`;
  if (starts.join() !== ends.map(({ turnId }) => turnId).join())
    yield "the turns that ended are not those that started";
  if (ends.map(({ outcome }) => outcome).join() !== told.turns.map(({ outcome }) => outcome).join())
    yield "the audit log and the chat disagree on how turns ended";
}

function isCommand({ name }: Said): boolean {
  return name.startsWith("/");
}

function isApproval({ name }: Said): boolean {
  return name === "/approve";
}

function runsOf(lane: LaneEvidence): string[] {
  return notesOf(lane, "ran").map(({ tag }) => tag);
}

function steeredAgain(lane: LaneEvidence): { tag: string; into: string }[] {
  const runs = new Set(runsOf(lane));
  return notesOf(lane, "steered").filter(({ tag }) => runs.has(tag));
}

function namedIn({ turns, refused }: Transcript): string[] {
  return [...turns.flatMap(({ tags }) => tags), ...refused];
}

function namelessTurns({ turns }: Transcript): number {
  return turns.filter(({ tags }) => tags.length === 0).length;
}

function repeated(items: readonly string[]): string[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size === seen.add(item).size);
}
