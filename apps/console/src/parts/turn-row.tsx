import type { Turn } from "@coffer/admin-api/client";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { toolLines } from "../data/live.ts";
import { linkToTurn } from "../data/router.ts";
import { api } from "../data/session.ts";
import { duration, joined, nameOf } from "../format.ts";
import { Badge, Time } from "./basics.tsx";
import { Confirm } from "./dialog.tsx";

/** A turn in a list, with the way to stop it while it runs. */
export function TurnRow({ turn }: { readonly turn: Turn }): VNode {
  const running = turn.state === "running";
  const tool = toolLines.value.byTurn.get(turn.id);
  const doing = turn.awaiting_approval
    ? `waiting for approval of ${turn.awaiting_approval}`
    : tool && <code>{tool}</code>;
  return (
    <li>
      <div class="wraps">
        <a class="grow" href={linkToTurn(turn)}>
          <span class="line">{turn.prompt.slice(0, 200) || "No prompt text"}</span>
          <span class="line muted">
            {joined(turn.person && nameOf(turn.person), turn.agent_key, turn.channel)}
          </span>
          {running && doing && <span class="line muted">{doing}</span>}
        </a>
        <span class="actions">
          <span class="muted">
            {running ? <Elapsed since={turn.started_at ?? turn.created_at} /> : <Time at={turn.created_at} />}
          </span>
          <Badge state={turn.state} />
          {running && <StopButton turn={turn} />}
        </span>
      </div>
    </li>
  );
}

export function StopButton({ turn }: { readonly turn: Turn }): VNode {
  return (
    <Confirm
      verb="Stop"
      subject={`“${turn.prompt.slice(0, 40) || turn.agent_key}”`}
      act={() => api.stopTurn(turn.id)}
    >
      The agent is interrupted, and the chat is told that the operator stopped it. What it has already done
      stays done, and prompts that wait behind it still run.
    </Confirm>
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
