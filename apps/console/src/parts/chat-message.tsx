import type { ChatFile, ChatMessage } from "@coffer/admin-api/client";
import { Download, Reply } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { save, toBlob } from "../data/save.ts";
import { api } from "../data/session.ts";
import { useAction } from "../data/use-action.ts";
import { fileSize } from "../format.ts";
import { Problem, Time } from "./basics.tsx";
import { startReply } from "./composer.tsx";
import { Styled } from "./styled.tsx";

export function ChatMessageView({ message }: { readonly message: ChatMessage }): VNode {
  const action = useAction();
  const quiet = message.silent && message.buttons.length === 0;
  return (
    <div class={`message ${message.from} ${quiet ? "quiet" : ""}`}>
      <div class="bubble">
        {message.text && <Styled text={message.text} tree={message.tree} />}
        {message.files.map((file) => (
          <FileView key={file.id} file={file} />
        ))}
        {message.buttons.length > 0 && (
          <div class="actions">
            {message.buttons.map(({ label, value }) => (
              <button key={value} type="button" onClick={() => action.run(() => api.tap(value))}>
                {label}
              </button>
            ))}
          </div>
        )}
        <Problem message={action.error} />
      </div>
      {message.from === "bot" && (
        <button
          type="button"
          class="icon reply"
          aria-label="Reply"
          title="Reply"
          onClick={() => startReply(message)}
        >
          <Reply />
        </button>
      )}
      {message.from === "owner" && <Time at={message.at} />}
    </div>
  );
}

function FileView({ file }: { readonly file: ChatFile }): VNode {
  const action = useAction();
  const fetchFile = async (): Promise<Blob> => toBlob(await api.chatFile(file.id));
  const [preview, setPreview] = useState<string>();
  useEffect(() => {
    if (file.image) void action.run(async () => setPreview(URL.createObjectURL(await fetchFile())));
  }, [file.id]);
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
