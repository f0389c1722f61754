import { type Chat as ChatState, type Turn, WEB_CHAT_CHANNEL } from "@coffer/admin-api/client";
import { MessageCircle } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { linkTo } from "../data/router.ts";
import { api } from "../data/session.ts";
import { useQuery } from "../data/use-query.ts";
import { Empty, Loaded } from "../parts/basics.tsx";
import { ChatMessageView } from "../parts/chat-message.tsx";
import { Composer } from "../parts/composer.tsx";
import { TurnView } from "../parts/turn-view.tsx";
import type { ScreenProps } from "../screen-props.ts";

const MAX_MESSAGES = 1000;
const EARLIER_TURNS = 20;

type Timeline = ChatState & { readonly earlier: readonly Turn[] };

export function Chat({ status }: ScreenProps): VNode {
  const chat = useQuery(loadChanges, { on: ["chat"], restMs: 30 });
  const typing = useTyping(chat.data);
  const scroller = useRef<HTMLDivElement>(null);
  const noAgent = status.data?.agents.every(({ available }) => !available);

  return (
    <div class="chat">
      <h1 class="unseen">Chat</h1>
      <div ref={scroller} class="scroller">
        <div class="messages" role="log" aria-label="Messages">
          <Loaded query={chat}>
            {({ earlier, messages }) => (
              <>
                {earlier.length + messages.length === 0 && (
                  <Empty
                    icon={MessageCircle}
                    title={noAgent ? "No agent can answer yet" : "Talk to your agents"}
                  >
                    {noAgent ? (
                      <a href={linkTo("agents")}>See how to add one</a>
                    ) : (
                      <>
                        This chat works as any other does. Write a prompt, choose who answers with{" "}
                        <code>/agent</code>, or see <code>/help</code>.
                      </>
                    )}
                  </Empty>
                )}
                {earlier.map((turn) => (
                  <TurnView key={turn.id} turn={turn} />
                ))}
                {messages.map((message) => (
                  <ChatMessageView key={message.id} message={message} />
                ))}
              </>
            )}
          </Loaded>
          {typing && <div class="typing" role="img" aria-label="The agent is working" />}
        </div>
      </div>
      <Composer commands={chat.data?.commands ?? []} onSend={() => scroller.current?.scrollTo(0, 0)} />
    </div>
  );
}

async function loadChanges(known: Timeline | undefined): Promise<Timeline> {
  const changes = await api.chat(known?.revision);
  const byId = new Map(
    [...(known?.messages ?? []), ...changes.messages].map((message) => [message.id, message]),
  );
  return {
    ...changes,
    messages: [...byId.values()].sort((a, b) => a.id - b.id).slice(-MAX_MESSAGES),
    earlier: known?.earlier ?? (await turnsBefore(changes.since)),
  };
}

/** The chat keeps its messages in memory, so what came before a restart is shown from the stored turns. */
async function turnsBefore(since: string): Promise<Turn[]> {
  const turns = await api.turns({ channel: WEB_CHAT_CHANNEL, limit: EARLIER_TURNS, replies: "styled" });
  return turns.filter(({ ended_at }) => ended_at !== null && ended_at < since);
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
