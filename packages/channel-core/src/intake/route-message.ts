import type { CommandTable } from "../commands/table.ts";
import { parseTap } from "../delivery/buttons.ts";
import { laneIdOf } from "../delivery/destination.ts";
import type { Lane } from "../turns/lane.ts";
import type { Lanes } from "../turns/lanes.ts";
import type { JobOf } from "./inbox-job.ts";

/** Where a message goes. */
export interface Route {
  /** The lane of its chat or thread. */
  readonly own: Lane;
  /** That one, or the lane of an unattended turn that the message is about. */
  readonly lane: Lane;
  /** It is a typed decision, and more than one request is waiting for one. */
  readonly isAmbiguous?: boolean;
}

/** Undefined for a peer that is not paired. */
export function routeMessage(
  commands: CommandTable,
  lanes: Lanes,
  { peerId, envelope, continues }: JobOf<"message">,
): Route | undefined {
  const threadId = envelope.threadId || undefined;
  const own = lanes.find(laneIdOf({ peerId, threadId }));
  if (!own) return undefined;
  if (continues) return { own, lane: lanes.find(continues.laneId) ?? own };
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
