import type { Turn } from "@coffer/admin-api/client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { linkToTurn } from "../data/router.ts";
import { counted, joined, turnFacts } from "../format.ts";
import { Badge, FileName, Time } from "./basics.tsx";
import { Steps } from "./steps.tsx";
import { Styled } from "./styled.tsx";
import { StopButton } from "./turn-row.tsx";

const FOLD_LENGTH = 10_000;
const STARTED_BY = {
  chat: "",
  agent: "begun by the agent",
  schedule: "scheduled",
  api: "from the API",
  trigger: "from a trigger",
};

/** A stored turn: its prompt, its steps, its reply and how it ended. */
export function TurnView({
  turn,
  isLinked = false,
}: {
  readonly turn: Turn;
  readonly isLinked?: boolean;
}): VNode {
  return (
    <article class="turn" aria-current={isLinked || undefined}>
      {turn.kind !== "unprompted" && (
        <div class="message owner">
          <div class="bubble">
            {turn.quotes.map(({ author, text }) => (
              <blockquote key={text}>
                <Folded text={author ? `${author}: ${text}` : text} />
              </blockquote>
            ))}
            <Folded text={turn.kind === "compact" ? "/compact" : turn.prompt} />
            {turn.attachments.map((name) => (
              <FileName key={name} name={name} />
            ))}
          </div>
        </div>
      )}
      {turn.steps.length > 0 && <Steps turn={turn} open={isLinked} />}
      {turn.reply && (
        <div class="message bot">
          <div class="bubble">
            {turn.styled_reply ? <Styled {...turn.styled_reply} /> : <Folded text={turn.reply} />}
            {turn.sent_files?.map((name) => (
              <FileName key={name} name={name} />
            ))}
          </div>
        </div>
      )}
      <div class="outcome">
        <Badge state={turn.state} />
        <a href={linkToTurn(turn)} title="A link to this turn">
          <Time at={turn.created_at} />
        </a>
        <span>{joined(STARTED_BY[turn.origin], turnFacts(turn), turn.cause)}</span>
        {turn.state === "running" && <StopButton turn={turn} />}
      </div>
    </article>
  );
}

function Folded({ text }: { readonly text: string }): VNode {
  const [open, setOpen] = useState(false);
  if (open || text.length <= FOLD_LENGTH) return <Styled text={text} />;
  return (
    <>
      <Styled text={`${text.slice(0, FOLD_LENGTH)}…`} />
      <button type="button" onClick={() => setOpen(true)}>
        Show all {counted(text.length, "character")}
      </button>
    </>
  );
}
