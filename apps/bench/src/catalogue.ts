import type { Measure } from "./measure.ts";
import { claude, codex } from "./measures/agent-turns.ts";
import { crash } from "./measures/crash.ts";
import { claudeNew, claudeResume } from "./measures/first-turns.ts";
import { restart } from "./measures/restart.ts";
import { builtin, instant, slack } from "./measures/speed.ts";
import { discordCatchUp, slackCatchUp } from "./wide/catch-up.ts";
import { commands } from "./wide/commands.ts";
import { distantDatabase, embeddedDatabase } from "./wide/databases.ts";
import { handOver, largeDiff, manySchedules } from "./wide/features.ts";
import { largeDatabase, longConversation } from "./wide/history.ts";
import { hour } from "./wide/hour.ts";
import { largeAttachment, largeReply, manyTools } from "./wide/large-turns.ts";
import { manyChats, manyTurns } from "./wide/many.ts";
import { activePeople } from "./wide/people.ts";
import { upkeep } from "./wide/upkeep.ts";
import { largeRepository, manyRepositories } from "./wide/workspaces.ts";

/** Every measure, under the name of its group. */
export const GROUPS: Readonly<Record<"peers" | "wide", readonly Measure[]>> = {
  peers: [instant, slack, builtin, claude, claudeNew, claudeResume, codex, restart, crash],
  wide: [
    manyChats,
    manyTurns,
    slackCatchUp,
    discordCatchUp,
    longConversation,
    largeDatabase,
    upkeep,
    handOver,
    largeDiff,
    manySchedules,
    activePeople,
    distantDatabase,
    embeddedDatabase,
    largeReply,
    largeAttachment,
    manyTools,
    largeRepository,
    manyRepositories,
    commands,
    hour,
  ],
};

/** The measures that these names of measures and groups stand for. */
export function findMeasures(names: readonly string[]): Measure[] {
  const known = new Map<string, readonly Measure[]>([
    ...Object.entries(GROUPS),
    ...Object.values(GROUPS).flatMap((group) => group.map((measure) => [measure.name, [measure]] as const)),
  ]);
  const found = names.flatMap((name) => {
    const measures = known.get(name);
    if (!measures)
      throw new Error(`There is no measure "${name}". Choose from: ${[...known.keys()].join(", ")}.`);
    return measures;
  });
  return [...new Set(found)];
}
