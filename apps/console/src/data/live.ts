import type { LiveEvent } from "@coffer/admin-api/client";
import { signal } from "@preact/signals";
import { refresh } from "./query.ts";
import { api } from "./session.ts";

const RECONNECT_MS = 1500;
const MAX_TOOL_LINES = 500;

export const connected = signal(true);
/** The newest tool call of each running turn. */
export const toolLines = signal({ byTurn: new Map<string, string>() });

/** Follows the event stream until the returned function is called. */
export function goLive(): () => void {
  let connection = new AbortController();
  // A browser opens only six connections to a host, so a hidden tab gives its own back.
  const restart = (): void => {
    connection.abort();
    connection = new AbortController();
    if (!document.hidden) void follow(connection.signal);
  };
  document.addEventListener("visibilitychange", restart);
  restart();
  return () => {
    document.removeEventListener("visibilitychange", restart);
    connection.abort();
  };
}

async function follow(stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    try {
      for await (const event of api.events(stop)) {
        connected.value = true;
        noteTool(event);
        // Nothing is replayed, so anything may have changed before a stream begins.
        refresh(event.type === "ready" ? undefined : event.type);
      }
    } catch {
      if (!stop.aborted) connected.value = false;
    }
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

function noteTool(event: LiveEvent): void {
  const { byTurn } = toolLines.value;
  if (event.type === "turn_ended") byTurn.delete(event.turn.id);
  if (event.type !== "tool_started") return;
  if (byTurn.size >= MAX_TOOL_LINES) byTurn.clear();
  toolLines.value = { byTurn: byTurn.set(event.turn_id, event.line) };
}
