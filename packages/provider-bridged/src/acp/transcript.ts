import { basename } from "node:path";
import type { ContentBlock, SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { Emit } from "../conversation/turn-stream.ts";
import { hasInput, toolName } from "./tool-call.ts";
import { tokensOf, type Usage } from "./usage.ts";

/** Qwen Code announces a finished background command twice, as if in the model's words, before the model does. */
const STATUS_LINES = new Set<unknown>(["background_task_completed", "background_notification"]);

/** Turns one turn's updates into events. */
export interface Transcript {
  update(update: SessionUpdate): void;
  /** Records news of a tool call, and returns all that is known of it. */
  tool(news: ToolCallUpdate): ToolCallUpdate;
  /** Reports what is still held back. `usage` counts only if none was reported on the way. */
  end(usage?: readonly Usage[]): void;
}

/** Whether the update has something of the main agent's for the user. Qwen Code also sends its sub-agents' words. */
export function isSpeech(update: SessionUpdate): boolean {
  if (update.sessionUpdate !== "agent_message_chunk" || update._meta?.parentToolCallId) return false;
  return update.content.type !== "text" || update.content.text.trim() !== "";
}

export function createTranscript(emit: Emit): Transcript {
  const calls = new Map<string, ToolCallUpdate>();
  const running = new Set<string>();
  const ended = new Set<string>();
  let text = "";
  let messageId: string | undefined;
  let usageReported = false;

  function flush(): void {
    if (text.trim()) emit({ type: "text", text });
    text = "";
  }

  function add(content: ContentBlock): void {
    const sendFile = (name: string, base64: string) =>
      emit({ type: "file", name, content: Buffer.from(base64, "base64") });
    switch (content.type) {
      case "text":
        text += content.text;
        break;
      case "image":
        sendFile(`picture.${extensionOf(content.mimeType) ?? "png"}`, content.data);
        break;
      case "audio":
        sendFile(`audio.${extensionOf(content.mimeType) ?? "wav"}`, content.data);
        break;
      case "resource_link":
        text += `${content.name} (${content.uri})`;
        break;
      case "resource":
        if ("text" in content.resource) text += `\n\n${content.resource.text}\n\n`;
        else sendFile(basename(content.resource.uri), content.resource.blob);
    }
  }

  function reportUsage(usage: unknown): void {
    const tokens = usage ? tokensOf(usage) : undefined;
    if (!tokens) return;
    usageReported = true;
    emit({ type: "usage", ...tokens });
  }

  function tool(news: ToolCallUpdate): ToolCallUpdate {
    const id = news.toolCallId;
    if (ended.has(id)) return news;
    if (!calls.has(id)) flush();
    const stated = Object.fromEntries(Object.entries(news).filter(([, value]) => value != null));
    const call: ToolCallUpdate = { toolCallId: id, ...calls.get(id), ...stated };
    calls.set(id, call);
    // A call is often announced before the model has written its input.
    if (!running.has(id) && (hasInput(call) || (call.status ?? "pending") !== "pending")) {
      running.add(id);
      // A title may shorten or reword a command, and the turn's transcript must say what ran.
      const { command } = Object(call.rawInput);
      const detail = typeof command === "string" ? command : (call.title ?? undefined);
      emit({ type: "tool-start", id, name: toolName(call), detail });
    }
    if (call.status === "completed" || call.status === "failed") {
      calls.delete(id);
      ended.add(id);
      emit({ type: "tool-end", id, failed: call.status === "failed" });
    }
    return call;
  }

  return {
    tool,
    update(update) {
      if (update.sessionUpdate === "tool_call") tool(update);
      // News of a call that this turn did not make belongs to an earlier one.
      if (update.sessionUpdate === "tool_call_update" && calls.has(update.toolCallId)) tool(update);
      if (update.sessionUpdate !== "agent_message_chunk") return;
      if (STATUS_LINES.has(update._meta?.source)) return;
      if (!update._meta?.parentToolCallId) {
        if (update.messageId && update.messageId !== messageId) flush();
        messageId = update.messageId ?? messageId;
        add(update.content);
      }
      // The protocol has no settled place for usage. Qwen Code reports each model call's here.
      reportUsage(update._meta?.usage);
    },
    end(usage = []) {
      flush();
      for (const toolCallId of [...calls.keys()]) tool({ toolCallId, status: "failed" });
      if (!usageReported) for (const event of usage) emit(event);
    },
  };
}

function extensionOf(mimeType: string): string | undefined {
  return /^\w+\/(?:x-)?(\w+)/.exec(mimeType)?.[1];
}
