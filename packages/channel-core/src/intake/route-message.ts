import type { Envelope } from "../adapter/envelope.ts";
import type { CommandTable } from "../commands/table.ts";
import type { Answer } from "../delivery/answers.ts";
import { parseTap } from "../delivery/buttons.ts";
import { laneIdOf } from "../store/lane-id.ts";
import type { Lane } from "../turns/lane.ts";
import type { Lanes } from "../turns/lanes.ts";
import { follows } from "../turns/prompts.ts";
import type { JobOf } from "./inbox-job.ts";

/** Where a message goes. */
export interface Route {
  /** The lane of its chat or thread. */
  readonly own: Lane;
  /** That one, or the lane of an unattended turn that the message is about. */
  readonly lane: Lane;
  /** The unattended conversation that it goes on with. */
  readonly continues?: Answer;
  /** It is a typed decision, and more than one request is waiting for one. */
  readonly isAmbiguous?: boolean;
}

/** By the lane of its chat: a reply to an unattended turn, of which more parts may come. */
const unfinishedReplies = new WeakMap<Lane, { answer: Answer; last: Envelope; at: number }>();

/** Undefined for a peer that is not paired. */
export function routeMessage(commands: CommandTable, lanes: Lanes, job: JobOf<"message">): Route | undefined {
  const { peerId, envelope } = job;
  const threadId = envelope.threadId || undefined;
  const own = lanes.find(laneIdOf({ peerId, threadId }));
  if (!own) return undefined;
  const continues = continued(own, job, commands.parse(envelope.text)?.command !== undefined);
  if (continues) return { own, lane: lanes.find(continues.laneId) ?? own, continues };
  const sides = lanes.sidesOf(peerId);
  if (sides.length === 0) return { own, lane: own };

  if (envelope.tap !== undefined) {
    const target = parseTap(envelope.tap)?.target;
    return {
      own,
      lane: sides.find((side) => target !== undefined && side.requests?.open?.id === target) ?? own,
    };
  }
  const typed = commands.parse(envelope.text);
  const here = sides.filter((side) => side.threadId === threadId);
  if (typed?.command?.reaches === "a request") {
    const [lane = own, ...others] = [own, ...here].filter((one) => one.requests?.open?.request.takesDecision);
    // With no buttons to choose by, they are answered in that order.
    return { own, lane, isAmbiguous: others.length > 0 && own.settings.adapter.buttons !== undefined };
  }
  const reachesOther = typed?.command?.reaches === "a turn" && !typed.argument && own.isIdle;
  return { own, lane: (reachesOther && here.find((side) => side.run)) || own };
}

/** Only the first part of a long paste says what it replies to, and the others must go where it went. */
function continued(
  own: Lane,
  { envelope, continues }: JobOf<"message">,
  isCommand: boolean,
): Answer | undefined {
  if (envelope.tap !== undefined) return continues;
  const begun = unfinishedReplies.get(own);
  unfinishedReplies.delete(own);
  const { more, sentAt } = begun?.last ?? {};
  const gatherMs = begun && more ? begun.at + more.waitMs - Date.now() : 0;
  const isRest =
    more && !(isCommand && more.group) && follows({ gatherMs }, { more, sentAt }, envelope, isCommand);
  const answer = continues ?? (isRest ? begun?.answer : undefined);
  if (answer && envelope.more) unfinishedReplies.set(own, { answer, last: envelope, at: Date.now() });
  return answer;
}
