import type { Chat, ChatMessage } from "@coffer/admin-api/client";
import { ArrowUp, Paperclip, Reply, X } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Cell, useCell } from "../data/cell.ts";
import { api } from "../data/session.ts";
import { useAction } from "../data/use-action.ts";
import { Problem } from "./basics.tsx";

interface Draft {
  readonly text: string;
  readonly files: readonly File[];
  readonly replyTo?: ChatMessage;
}

// Outside the screen, so a look at another one does not lose what was typed.
const draft = new Cell<Draft>({ text: "", files: [] });
// Messages go one after the other, in the order they were typed.
let sending: Promise<unknown> = Promise.resolve();

export function startReply(replyTo: ChatMessage): void {
  draft.set({ ...draft.value, replyTo });
}

async function send({ text, files, replyTo }: Draft): Promise<void> {
  try {
    const uploaded = await Promise.all(files.map((file) => api.uploadChatFile(file.name, file)));
    await api.say(
      text,
      uploaded.map((file) => file.id),
      replyTo?.id,
    );
  } catch (error) {
    const typedSince = draft.value;
    draft.set({
      text: [text, typedSince.text].filter(Boolean).join("\n"),
      files: [...files, ...typedSince.files],
      replyTo,
    });
    throw error;
  }
}

export function Composer({
  commands,
  onSend,
}: {
  readonly commands: Chat["commands"];
  readonly onSend: () => void;
}): VNode {
  const { text, files, replyTo } = useCell(draft);
  const action = useAction();
  const input = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  useEffect(() => replyTo && input.current?.focus(), [replyTo]);
  const edit = (change: Partial<Draft>): void => draft.set({ ...draft.value, ...change });
  const attach = (added: FileList | null | undefined): void =>
    edit({ files: [...draft.value.files, ...(added ?? [])] });
  const matches = text.startsWith("/")
    ? commands.filter(({ name }) => `/${name}`.startsWith(text.toLowerCase()))
    : [];

  function submit(event: Event): void {
    event.preventDefault();
    const message = draft.value;
    if (!message.text.trim() && message.files.length === 0) return;
    draft.set({ text: "", files: [] });
    onSend();
    sending = sending.then(() => action.run(() => send(message)));
  }

  function complete(name: string): void {
    edit({ text: `/${name} ` });
    input.current?.focus();
  }

  return (
    <form class="composer" onSubmit={submit}>
      {matches.length > 0 && (
        <div class="commands">
          {matches.map(({ name, description }) => (
            <button key={name} type="button" onClick={() => complete(name)}>
              <code>/{name}</code>
              <span class="line muted">{description}</span>
            </button>
          ))}
        </div>
      )}
      <Problem message={action.error} />
      {replyTo && (
        <button
          type="button"
          class="file"
          aria-label="Cancel the reply"
          onClick={() => edit({ replyTo: undefined })}
        >
          <Reply />
          <span class="line">{replyTo.text.slice(0, 80) || replyTo.files[0]?.name}</span>
          <X />
        </button>
      )}
      {files.length > 0 && (
        <div class="actions">
          {files.map((file) => (
            <button
              key={file}
              type="button"
              class="file"
              aria-label={`Remove ${file.name}`}
              onClick={() => edit({ files: files.filter((other) => other !== file) })}
            >
              <span class="line">{file.name}</span>
              <X />
            </button>
          ))}
        </div>
      )}
      <div class="entry">
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            attach(currentTarget.files);
            currentTarget.value = "";
          }}
        />
        <button type="button" class="icon" aria-label="Attach files" onClick={() => picker.current?.click()}>
          <Paperclip />
        </button>
        <textarea
          ref={input}
          rows={1}
          aria-label="Message"
          placeholder="Prompt, or / for commands"
          value={text}
          onInput={({ currentTarget }) => edit({ text: currentTarget.value })}
          onPaste={({ clipboardData }) => attach(clipboardData?.files)}
          onKeyDown={(event) =>
            event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)
          }
        />
        <button type="submit" class="icon primary" aria-label="Send">
          <ArrowUp />
        </button>
      </div>
    </form>
  );
}
