import type { LiveEvent } from "../client/types.ts";
import type { Guard } from "../guard.ts";
import type { AdminApiOptions } from "../options.ts";
import { presentHealth, presentOutline, presentPeer } from "../present.ts";
import { type Route, route } from "../route.ts";
import * as answers from "../schemas/answers.ts";

const HEARTBEAT_MS = 15_000;
const MAX_UNREAD_BYTES = 1024 * 1024;

export function eventRoutes(options: AdminApiOptions, guard: Guard): Route[] {
  return [
    route(
      {
        method: "GET",
        path: "/api/events",
        summary: "What happens on this instance, as server-sent events with this JSON as their data",
        media: ["text/event-stream"],
        answer: answers.liveEvent,
      },
      ({ request }) =>
        new Response(
          eventStream(options, () => guard.isOperator(request)),
          // The second header stops nginx from holding events back.
          { headers: { "content-type": "text/event-stream", "x-accel-buffering": "no" } },
        ),
    ),
  ];
}

function eventStream(options: AdminApiOptions, stillAllowed: () => boolean): ReadableStream<Uint8Array> {
  let stops: (() => void)[] = [];
  const stop = (): void => {
    for (const undo of stops.splice(0)) undo();
  };
  return new ReadableStream<Uint8Array>(
    {
      start(controller) {
        const end = (): void => {
          stop();
          controller.close();
        };
        const write = (text: string): void => {
          // A reader that has fallen behind is let go. It can connect again and read the present state.
          if ((controller.desiredSize ?? 0) <= 0 || !stillAllowed()) end();
          else controller.enqueue(Buffer.from(text));
        };
        const send = (event: LiveEvent): void => {
          if (stops.length > 0) write(`data: ${JSON.stringify(event)}\n\n`);
        };
        if (options.signal?.aborted) return end();
        options.signal?.addEventListener("abort", end);
        const heartbeat = setInterval(() => write(":\n\n"), HEARTBEAT_MS).unref();
        stops = [
          ...subscribe(options, send),
          () => clearInterval(heartbeat),
          () => options.signal?.removeEventListener("abort", end),
        ];
        send({ type: "ready" });
      },
      cancel: stop,
    },
    new ByteLengthQueuingStrategy({ highWaterMark: MAX_UNREAD_BYTES }),
  );
}

function subscribe(
  { switchboard, webChat }: AdminApiOptions,
  send: (event: LiveEvent) => void,
): (() => void)[] {
  return [
    switchboard.on("turn-started", ({ turn }) => send({ type: "turn_started", turn: presentOutline(turn) })),
    switchboard.on("turn-ended", ({ turn }) => send({ type: "turn_ended", turn: presentOutline(turn) })),
    switchboard.on("tool-started", ({ channel, turnId, line }) =>
      send({ type: "tool_started", channel, turn_id: turnId, line }),
    ),
    switchboard.on("paired", ({ channel, peer, codeId }) =>
      send({ type: "paired", channel, peer: presentPeer(peer), code_id: codeId }),
    ),
    switchboard.on("unpaired", ({ channel, peer }) =>
      send({ type: "unpaired", channel, peer: presentPeer(peer) }),
    ),
    switchboard.on("health", (health) => send({ type: "health", channel: presentHealth(health) })),
    switchboard.on("audit", ({ eventType, resource }) =>
      send({ type: "audit", event_type: eventType, resource }),
    ),
    ...(webChat ? [webChat.onChange(() => send({ type: "chat" }))] : []),
  ];
}
