import { type LaneEvidence, notesOf } from "./evidence.ts";
import { replyTo } from "./tasks.ts";

/** A schedule, or one delivery to a trigger, and how many turns it should have started. */
export interface Owed {
  readonly lane: string;
  readonly origin: "schedule" | "trigger";
  readonly tag: string;
  prompt: string;
  times: number;
}

export interface UnattendedVerdict {
  readonly tally: Readonly<Record<"dueTimes" | "deliveries" | "done" | "interrupted", number>>;
  readonly problems: string[];
}

/** Holds chats that have come to rest to one turn for each due time and delivery. No message in them may be a repeat. */
export function judgeUnattended(lanes: readonly LaneEvidence[], owed: readonly Owed[]): UnattendedVerdict {
  const told = (start: string): number => lanes.reduce((sum, lane) => sum + countOf(lane, start), 0);
  const problemsOf = (lane: LaneEvidence): string[] => {
    const own = owed.filter((one) => one.lane === lane.name);
    return [...check(lane, own)].map((problem) => `${lane.name}: ${problem}`);
  };
  return {
    tally: {
      dueTimes: turnsOwed(owed, "schedule"),
      deliveries: turnsOwed(owed, "trigger"),
      done: told("✅"),
      interrupted: told("⏹"),
    },
    problems: lanes.flatMap(problemsOf),
  };
}

function* check(lane: LaneEvidence, owed: readonly Owed[]): Iterable<string> {
  const ran = notesOf(lane, "ran");
  let unanswered = 0;
  for (const { origin, tag, prompt, times } of owed) {
    const starts = startsOf(lane, tag);
    if (origin === "schedule" && starts !== times)
      yield `${tag} was due ${times} times, and started ${starts}`;
    const runs = ran.filter((note) => note.tag === tag).length;
    const replies = countOf(lane, replyTo(prompt).join());
    if (runs > times || replies > runs)
      yield `${tag} was owed ${times} turns, ran ${runs} and got ${replies} replies`;
    unanswered += times - replies;
  }
  const [done, interrupted] = [countOf(lane, "✅"), countOf(lane, "⏹")];
  if (unanswered > interrupted) yield `${unanswered} turns have no reply, and ${interrupted} were cut off`;

  const deliveries = turnsOwed(owed, "trigger");
  if (countOf(lane, "🔔") !== deliveries)
    yield `${deliveries} deliveries started ${countOf(lane, "🔔")} turns`;
  const turns = deliveries + turnsOwed(owed, "schedule");
  if (done + interrupted !== turns) yield `${turns} turns have ${done + interrupted} summaries`;
  const ends = lane.audited.filter(({ outcome }) => outcome).length;
  if (ends !== turns || lane.audited.length !== 2 * turns)
    yield `${turns} turns have ${lane.audited.length - ends} audited starts and ${ends} ends`;
}

/** How often the chat has been told that a schedule started a turn. */
export function startsOf({ heard }: Pick<LaneEvidence, "heard">, tag: string): number {
  return heard.filter(({ text }) => text.startsWith("⏰") && text.includes(`“${tag} `)).length;
}

function countOf({ heard }: LaneEvidence, start: string): number {
  return heard.filter(({ text }) => text.startsWith(start)).length;
}

function turnsOwed(owed: readonly Owed[], origin: Owed["origin"]): number {
  return owed.reduce((sum, one) => sum + (one.origin === origin ? one.times : 0), 0);
}
