import {
  type Agent,
  type Channel,
  type Schedule,
  type Turn,
  WEB_CHAT_CHANNEL,
} from "@coffer/admin-api/client";
import { ChevronRight } from "lucide-preact";
import type { VNode } from "preact";
import { linkTo } from "../data/router.ts";
import { useAgents, useSchedules } from "../data/shared-queries.ts";
import { counted } from "../format.ts";
import { Card, Problem } from "./basics.tsx";
import { hasOwner, isPairable } from "./pairing.tsx";
import { TurnRow } from "./turn-row.tsx";

type Concern = readonly [href: string, title: string, detail: string];

/** What waits for the operator or has gone wrong. Below that, the next step in setting up, if any. */
export function Attention(props: {
  readonly channels: readonly Channel[];
  readonly waiting: readonly Turn[];
}): VNode {
  const { channels, waiting } = props;
  const agents = useAgents();
  const schedules = useSchedules();
  const concerns = [
    ...channels.flatMap(ofChannel),
    ...(agents.data ? ofAgents(agents.data) : []),
    ...(schedules.data ?? []).flatMap(ofSchedule),
  ];
  const step = nextStep(channels);
  return (
    <>
      <Problem message={agents.error ?? schedules.error} />
      {waiting.length + concerns.length > 0 && (
        <Card title="Needs attention" tone="warn">
          <ul class="rows">
            {waiting.map((turn) => (
              <TurnRow key={turn.id} turn={turn} />
            ))}
            {concerns.map(([href, title, detail]) => (
              <li key={title + detail}>
                <a href={href}>
                  <span class="grow">
                    <strong>{title}</strong>
                    <span class="muted block">{detail}</span>
                  </span>
                  <ChevronRight />
                </a>
              </li>
            ))}
          </ul>
        </Card>
      )}
      {step && (
        <a class="notice" href={step[0]}>
          <strong>{step[1]}</strong> {step[2]}
        </a>
      )}
    </>
  );
}

function ofChannel({ name, state, problem, undelivered }: Channel): Concern[] {
  const concerns: Concern[] = [];
  if (problem)
    concerns.push([
      linkTo("channels"),
      `${name} ${state === "failed" ? "has failed" : "has a problem"}`,
      problem,
    ]);
  if (undelivered > 0) {
    const title = `${counted(undelivered, "message")} undelivered on ${name}`;
    const detail = "Coffer has given up sending. Replies can still be read in History.";
    concerns.push([linkTo("history", { channel: name }), title, detail]);
  }
  return concerns;
}

function ofAgents(agents: readonly Agent[]): Concern[] {
  if (agents.length === 0) return [[linkTo("agents"), "No agent can take a turn", "See how to add one."]];
  return agents.flatMap(({ key, available, reason, last_failure: failure }): Concern[] => {
    if (!available) return [[linkTo("agents"), `${key} is unavailable`, reason ?? ""]];
    if (!failure?.in_a_row) return [];
    const turns = failure.in_a_row === 1 ? "turn" : `${failure.in_a_row} turns`;
    return [[linkTo("agents"), `${key} failed its last ${turns}`, failure.cause]];
  });
}

function ofSchedule({ paused, prompt }: Schedule): Concern[] {
  return paused === "after failures"
    ? [[linkTo("schedules"), "A schedule was paused after failures", prompt.slice(0, 200)]]
    : [];
}

function nextStep(channels: readonly Channel[]): Concern | undefined {
  const bots = channels.filter(({ name }) => name !== WEB_CHAT_CHANNEL);
  const unpaired = bots.find((bot) => isPairable(bot) && !hasOwner(bot));
  if (bots.length === 0) return [linkTo("channels"), "No chat app is connected.", "Add one"];
  return unpaired && [linkTo("channels"), `${unpaired.name} has no owner yet.`, "Pair it"];
}
