import type { Chat } from "@coffer/admin-api/client";
import { ArrowUp, Paperclip, Reply, X } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { attach, clearDraft, draft, editDraft } from "../data/draft.ts";
import { send } from "../data/outgoing.ts";
import { FilePicker, Problem } from "./basics.tsx";

export function Composer(props: { readonly commands: Chat["commands"]; readonly onSend: () => void }): VNode {
  const { text, files, replyTo, refusal } = draft.value;
  const input = useRef<HTMLTextAreaElement>(null);
  useEffect(() => replyTo && input.current?.focus(), [replyTo]);
  const menu = useCommandMenu(props.commands, text);

  function submit(event: Event): void {
    event.preventDefault();
    const message = draft.value;
    if (!message.text.trim() && message.files.length === 0) return;
    send(message);
    clearDraft();
    props.onSend();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    // A phone's keyboard has no Shift+Enter, so there Enter starts a new line.
    const sends =
      event.ctrlKey || event.metaKey || !(event.shiftKey || matchMedia("(pointer: coarse)").matches);
    if (menu.takes(event)) event.preventDefault();
    else if (event.key === "Enter" && sends) submit(event);
  }

  return (
    <form class="composer" onSubmit={submit}>
      {menu.chosen && (
        <div id="commands" class="commands" role="listbox" aria-label="Commands">
          {menu.matches.map(({ name, description }) => (
            <button
              key={name}
              id={`command-${name}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={name === menu.chosen}
              onClick={() => {
                complete(name);
                input.current?.focus();
              }}
            >
              <code>/{name}</code>
              <span class="line muted">{description}</span>
            </button>
          ))}
        </div>
      )}
      <Problem message={refusal} />
      {replyTo && (
        <button
          type="button"
          class="file"
          aria-label="Cancel the reply"
          onClick={() => editDraft({ replyTo: undefined })}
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
              onClick={() =>
                editDraft({ files: draft.value.files.filter((other) => other !== file), refusal: undefined })
              }
            >
              <span class="line">{file.name}</span>
              <X />
            </button>
          ))}
        </div>
      )}
      <div class="entry">
        <FilePicker multiple iconLabel="Attach files" onPick={attach}>
          <Paperclip />
        </FilePicker>
        <textarea
          ref={input}
          rows={1}
          aria-label="Message"
          aria-autocomplete="list"
          aria-controls={menu.chosen && "commands"}
          aria-activedescendant={menu.chosen && `command-${menu.chosen}`}
          placeholder="Prompt, or / for commands"
          value={text}
          onInput={({ currentTarget }) => editDraft({ text: currentTarget.value })}
          onPaste={({ clipboardData }) => attach(clipboardData?.files)}
          onKeyDown={onKeyDown}
        />
        <button type="submit" class="icon primary" aria-label="Send">
          <ArrowUp />
        </button>
      </div>
    </form>
  );
}

function complete(name: string): void {
  editDraft({ text: `/${name} ` });
}

/** The commands that begin as the text does. Arrows choose one, Tab or Enter takes it, and Escape closes the menu. */
function useCommandMenu(commands: Chat["commands"], text: string) {
  const [moved, setMoved] = useState<{ text: string; index: number }>();
  const typed = text.toLowerCase();
  const matches = text.startsWith("/") ? commands.filter(({ name }) => `/${name}`.startsWith(typed)) : [];
  const exact = matches.findIndex(({ name }) => `/${name}` === typed);
  const index = moved?.text === text ? moved.index : Math.max(0, exact);
  const chosen = matches[index]?.name;
  useEffect(() => setMoved((last) => (last?.text === text ? last : undefined)), [text]);
  useEffect(
    () => void document.getElementById(`command-${chosen}`)?.scrollIntoView({ block: "nearest" }),
    [chosen],
  );

  function takes({ key, shiftKey }: KeyboardEvent): boolean {
    if (!chosen || shiftKey) return false;
    if (key === "ArrowDown") setMoved({ text, index: (index + 1) % matches.length });
    else if (key === "ArrowUp") setMoved({ text, index: (index || matches.length) - 1 });
    else if (key === "Escape") setMoved({ text, index: -1 });
    else if (key === "Tab" || (key === "Enter" && index !== exact)) complete(chosen);
    else return false;
    return true;
  }
  return { matches, chosen, takes };
}
