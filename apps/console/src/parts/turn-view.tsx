import type { Turn } from "@coffer/admin-api/client";
import { Paperclip } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { counted, turnFacts } from "../format.ts";
import { Badge, Time } from "./basics.tsx";
import { Styled } from "./styled.tsx";

const FOLD_LENGTH = 10_000;

/** A stored turn: its prompt, its reply and how it ended. */
export function TurnView({ turn }: { readonly turn: Turn }): VNode {
  return (
    <>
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
              <span key={name} class="file">
                <Paperclip />
                {name}
              </span>
            ))}
          </div>
          <Time at={turn.created_at} />
        </div>
      )}
      <div class="message bot">
        {turn.reply && (
          <div class="bubble">
            {turn.styled_reply ? <Styled {...turn.styled_reply} /> : <Folded text={turn.reply} />}
          </div>
        )}
        <p class="outcome">
          <Badge state={turn.state} />
          <span>{[turnFacts(turn), turn.cause].filter(Boolean).join(" · ")}</span>
        </p>
      </div>
    </>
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
