import type { Turn } from "@coffer/admin-api/client";
import { Activity } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useCell } from "../data/cell.ts";
import { toolLines } from "../data/live.ts";
import { linkTo } from "../data/router.ts";
import { api } from "../data/session.ts";
import { useQuery } from "../data/use-query.ts";
import { duration } from "../format.ts";
import { Badge, Card, Empty, Loaded, Time } from "./basics.tsx";

const MAX_RUNNING = 20;
const MAX_RECENT = 6;

/** The turns that are running, over the newest of the others. */
export function RunningTurns(): VNode {
  const turns = useQuery(
    async () => {
      const [recent, running] = await Promise.all([
        api.turns({ limit: MAX_RECENT }),
        api.turns({ state: "running", limit: MAX_RUNNING }),
      ]);
      const others = recent.filter((turn) => !running.some(({ id }) => id === turn.id));
      return [...others, ...running].reverse();
    },
    { on: ["turn_started", "turn_ended", "audit"], pollMs: 2000 },
  );
  return (
    <Card title="Latest turns" actions={<a href={linkTo("history")}>All conversations</a>}>
      <Loaded query={turns}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty icon={Activity} title="Nothing has run yet">
              Turns appear here as they run. <a href={linkTo("chat")}>Send a first prompt</a>.
            </Empty>
          ) : (
            <ul class="rows">
              {rows.map((turn) => (
                <li key={turn.id}>
                  <TurnRow turn={turn} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}

function TurnRow({ turn }: { readonly turn: Turn }): VNode {
  const running = turn.state === "running";
  const tool = useCell(toolLines).byTurn.get(turn.id);
  const doing = turn.awaiting_approval
    ? `waiting for approval of ${turn.awaiting_approval}`
    : tool && <code>{tool}</code>;
  return (
    <a href={linkTo(`history/${turn.conversation_id}`)}>
      <span class="grow">
        <span class="line">{turn.prompt.slice(0, 200) || "No prompt text"}</span>
        <span class="line muted">
          {turn.agent_key} · {turn.channel}
          {running && doing && <> · {doing}</>}
        </span>
      </span>
      <span class="muted">
        {running ? <Elapsed since={turn.started_at ?? turn.created_at} /> : <Time at={turn.created_at} />}
      </span>
      <Badge state={turn.state} />
    </a>
  );
}

function Elapsed({ since }: { readonly since: string }): VNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return <time>{duration(now - Date.parse(since))}</time>;
}
