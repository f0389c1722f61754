import { type Chat as ChatState, WEB_CHAT_CHANNEL } from "@coffer/admin-api/client";
import { MessageCircle } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { attach } from "../data/draft.ts";
import { discard, outgoing } from "../data/outgoing.ts";
import { useLiveQuery } from "../data/query.ts";
import { linkTo } from "../data/router.ts";
import { api } from "../data/session.ts";
import { useAgents } from "../data/shared-queries.ts";
import { Empty, Loaded } from "../parts/basics.tsx";
import { ChatMessageView, OutgoingView } from "../parts/chat-message.tsx";
import { Composer } from "../parts/composer.tsx";
import { TurnView } from "../parts/turn-view.tsx";

const EARLIER_TURNS = 20;
const MESSAGES_AT_A_TIME = 100;

export function Chat(): VNode {
  const chat = useLiveQuery(["chat"], loadChanges, { on: ["chat"], restMs: 30 });
  const [shown, setShown] = useState(MESSAGES_AT_A_TIME);
  const typing = useTyping(chat.data);
  const scroller = useRef<HTMLElement>(null);
  const messages = chat.data?.messages ?? [];
  const keys = messages.map(({ key }) => key);
  useEffect(() => discard(keys), [chat.data]);
  useDroppedFiles();

  const unconfirmed = outgoing.value.filter(({ key }) => !keys.includes(key));
  const rows = messages.slice(-shown).map((message) => ({
    at: message.at,
    view: <ChatMessageView key={message.id} message={message} />,
  }));
  for (const message of unconfirmed) {
    // One that has failed stays where it was written, and the others stay at the end until they arrive.
    const later = message.state === "failed" ? rows.findIndex(({ at }) => at > message.at) : -1;
    const row = { at: message.at, view: <OutgoingView key={message.key} message={message} /> };
    rows.splice(later < 0 ? rows.length : later, 0, row);
  }

  return (
    <div class="chat">
      <h1 class="unseen">Chat</h1>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section ref={scroller} class="scroller" tabIndex={0} aria-label="The conversation">
        <h2 class="unseen">Messages</h2>
        <div class="messages" role="log" aria-label="Messages">
          <Loaded query={chat}>
            {({ since }) =>
              messages.length > shown ? (
                <div class="pager">
                  <button type="button" onClick={() => setShown(shown + MESSAGES_AT_A_TIME)}>
                    Show earlier messages
                  </button>
                </div>
              ) : (
                <Earlier since={since} isAlone={rows.length === 0} />
              )
            }
          </Loaded>
          {rows.map(({ view }) => view)}
          {typing && <div class="typing" role="img" aria-label="The agent is working" />}
        </div>
      </section>
      <Composer commands={chat.data?.commands ?? []} onSend={() => scroller.current?.scrollTo(0, 0)} />
    </div>
  );
}

async function loadChanges(known: ChatState | undefined): Promise<ChatState> {
  const changes = await api.chat(known?.revision);
  const kept = known?.messages.filter(({ at }) => at >= changes.since) ?? [];
  const byId = new Map([...kept, ...changes.messages].map((message) => [message.id, message]));
  return { ...changes, messages: [...byId.values()].sort((a, b) => a.id - b.id) };
}

/** The turns from before the oldest message that the chat keeps. */
function Earlier({ since, isAlone }: { readonly since: string; readonly isAlone: boolean }): VNode {
  const turns = useLiveQuery(["earlier", since], () =>
    api.turns({ channel: WEB_CHAT_CHANNEL, until: since, limit: EARLIER_TURNS, replies: "styled" }),
  );
  const typed = turns.data?.filter(({ origin, created_at }) => origin === "chat" && created_at < since) ?? [];
  if (turns.data && typed.length === 0 && isAlone) return <Welcome />;
  return (
    <>
      {typed.map((turn) => (
        <TurnView key={turn.id} turn={turn} />
      ))}
    </>
  );
}

function Welcome(): VNode {
  const noAgent = useAgents().data?.every(({ available }) => !available);
  return (
    <Empty icon={MessageCircle} title={noAgent ? "No agent can answer yet" : "Talk to your agents"}>
      {noAgent ? (
        <a href={linkTo("agents")}>See how to add one</a>
      ) : (
        <>
          This chat works as any other does. Write a prompt, choose who answers with <code>/agent</code>, or
          see <code>/help</code>.
        </>
      )}
    </Empty>
  );
}

function useDroppedFiles(): void {
  useEffect(() => {
    const left = new AbortController();
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") attach(event.dataTransfer.files);
    };
    for (const type of ["dragover", "drop"] as const) addEventListener(type, take, { signal: left.signal });
    return () => left.abort();
  }, []);
}

function useTyping(chat: ChatState | undefined): boolean {
  const [expired, setExpired] = useState<ChatState>();
  useEffect(() => {
    if (!chat?.typing_ms) return;
    const timer = setTimeout(() => setExpired(chat), chat.typing_ms);
    return () => clearTimeout(timer);
  }, [chat]);
  return Boolean(chat?.typing_ms) && expired !== chat;
}
