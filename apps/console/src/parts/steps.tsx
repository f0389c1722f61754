import type { Turn } from "@coffer/admin-api/client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useNames } from "../data/shared-queries.ts";
import { actorName, counted, joined } from "../format.ts";
import { Badge, Time } from "./basics.tsx";

const OUTCOMES: Readonly<Record<string, string>> = {
  allow: "allowed",
  deny: "denied",
  done: "done",
  failed: "failed",
};

/** A turn's tool calls, and its requests as they were shown. They are drawn once opened, as there can be hundreds. */
export function Steps({ turn, open }: { readonly turn: Turn; readonly open: boolean }): VNode {
  const [isOpen, setOpen] = useState(open);
  const calls = turn.steps.filter(({ type }) => type === "tool").length;
  const requests = turn.steps.length - calls;
  return (
    <details class="steps" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {joined(calls > 0 && counted(calls, "tool call"), requests > 0 && counted(requests, "request"))}
      </summary>
      {isOpen && <StepList turn={turn} />}
    </details>
  );
}

function StepList({ turn }: { readonly turn: Turn }): VNode {
  const names = useNames().data;
  return (
    <ol>
      {turn.steps.map(({ type, at, name, detail, outcome, by }, index) => {
        const known = outcome !== null && Object.hasOwn(OUTCOMES, outcome) ? OUTCOMES[outcome] : undefined;
        return (
          <li key={index}>
            <p class="actions">
              <strong>{type === "request" ? `Asked: ${name}` : name}</strong>
              {known ? <Badge state={known} /> : type === "request" && <span>{outcome ?? "No answer"}</span>}
              <span class="muted">
                {by && `by ${actorName(names, turn.channel, by)} · `}
                <Time at={at} />
              </span>
            </p>
            {detail && <pre>{detail}</pre>}
          </li>
        );
      })}
    </ol>
  );
}
