import type { LiveEvent } from "@coffer/admin-api/client";
import { useEffect, useRef } from "preact/hooks";
import { Cell } from "./cell.ts";
import { api } from "./session.ts";

const RECONNECT_MS = 1500;
const MAX_TOOL_LINES = 500;

const events = new Cell<LiveEvent>({ type: "ready" });

export const connected = new Cell(true);
/** The newest tool call of each running turn. */
export const toolLines = new Cell<{ readonly byTurn: Map<string, string> }>({ byTurn: new Map() });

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

export function useLive(listener: (event: LiveEvent) => void): void {
  const latest = useRef(listener);
  latest.current = listener;
  useEffect(() => events.follow((event) => latest.current(event)), []);
}

async function follow(signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      for await (const event of api.events(signal)) {
        if (event.type === "ready") connected.set(true);
        noteTool(event);
        events.set(event);
      }
    } catch {
      if (!signal.aborted) connected.set(false);
    }
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

function noteTool(event: LiveEvent): void {
  const { byTurn } = toolLines.value;
  if (event.type === "turn_ended") byTurn.delete(event.turn.id);
  if (event.type !== "tool_started") return;
  if (byTurn.size >= MAX_TOOL_LINES) byTurn.clear();
  toolLines.set({ byTurn: byTurn.set(event.turn_id, event.line) });
}
