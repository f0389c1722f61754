import type { ChatFile, ChatMessage } from "@coffer/admin-api/client";
import { signal } from "@preact/signals";
import { useQuery } from "@tanstack/preact-query";
import { Download, Reply } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { editDraft } from "../data/draft.ts";
import { discard, enqueue, type Outgoing } from "../data/outgoing.ts";
import { cache } from "../data/query.ts";
import { save, toBlob } from "../data/save.ts";
import { api } from "../data/session.ts";
import { useAction } from "../data/use-action.ts";
import { fileSize } from "../format.ts";
import { FileName, Problem, Time } from "./basics.tsx";
import { Styled } from "./styled.tsx";

const REST_AFTER_TAP_MS = 1200;

// The next request can appear under the pointer before a second click lands, so after a tap all buttons rest.
const resting = signal(false);

export function ChatMessageView({ message }: { readonly message: ChatMessage }): VNode {
  const quiet = message.silent && message.buttons.length === 0;
  return (
    <div class={`message ${message.from} ${quiet ? "quiet" : ""}`}>
      <div class="bubble">
        {message.text && <Styled text={message.text} tree={message.tree} />}
        {message.files.map((file) => (
          <FileView key={file.id} file={file} />
        ))}
        {message.buttons.length > 0 && <Buttons buttons={message.buttons} />}
      </div>
      {message.from === "bot" ? (
        <button
          type="button"
          class="icon reply"
          aria-label="Reply"
          title="Reply"
          onClick={() => editDraft({ replyTo: message })}
        >
          <Reply />
        </button>
      ) : (
        <Time at={message.at} />
      )}
    </div>
  );
}

function Buttons({ buttons }: Pick<ChatMessage, "buttons">): VNode {
  const action = useAction();
  function tap(value: string, clicks: number): void {
    if (resting.value || clicks > 1 || action.busy) return;
    resting.value = true;
    const wake = (): void => {
      resting.value = false;
    };
    action.run(() => api.tap(value).finally(() => setTimeout(wake, REST_AFTER_TAP_MS)));
  }
  return (
    <>
      <div class="actions">
        {buttons.map(({ label, value }) => (
          <button
            key={value}
            type="button"
            aria-disabled={resting.value}
            onClick={({ detail }) => tap(value, detail)}
          >
            {label}
          </button>
        ))}
      </div>
      <Problem message={action.error} />
    </>
  );
}

function FileView({ file }: { readonly file: ChatFile }): VNode {
  const action = useAction();
  const fetchFile = async (): Promise<Blob> => toBlob(await api.chatFile(file.id));
  const picture = useQuery(
    { queryKey: ["picture", file.id], queryFn: fetchFile, enabled: file.image, staleTime: "static" },
    cache,
  );
  const preview = useMemo(() => picture.data && URL.createObjectURL(picture.data), [picture.data]);
  useEffect(() => () => preview && URL.revokeObjectURL(preview), [preview]);
  return (
    <>
      {preview && <img src={preview} alt={file.name} />}
      <button
        type="button"
        class="file"
        onClick={() => action.run(async () => save(file.name, await fetchFile()))}
      >
        <Download />
        <span class="line">{file.name}</span>
        <span class="muted">{fileSize(file.bytes)}</span>
      </button>
      <Problem message={action.error} />
    </>
  );
}

/** A message that is on its way, or that failed and waits to be sent again. */
export function OutgoingView({ message }: { readonly message: Outgoing }): VNode {
  const { key, state, files } = message;
  return (
    <div class="message owner">
      <div class="bubble">
        <Styled text={message.text} />
        {files.map((file) => (
          <FileName key={file} name={file.name} />
        ))}
        {state === "sending" && files.length > 0 && <progress aria-label="Upload" value={message.progress} />}
        <Problem message={message.error} />
        {state === "failed" && (
          <div class="actions">
            <button type="button" onClick={() => enqueue(message)}>
              Retry
            </button>
            <button type="button" onClick={() => discard([key])}>
              Discard
            </button>
          </div>
        )}
      </div>
      <p>
        {{ waiting: "Waiting to send", sending: "Sending…", sent: "Sent", failed: "Not confirmed" }[state]}
      </p>
    </div>
  );
}
