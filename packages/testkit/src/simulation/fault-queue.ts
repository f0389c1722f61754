import type { ChatPlatform, Fault } from "../chat-platform.ts";

/** The faults that are waiting to strike, in the order they were injected. */
export interface FaultQueue {
  /** To spread into a simulator. A fault strikes one send unless told otherwise. */
  readonly controls: Pick<ChatPlatform, "inject" | "clearFaults">;
  /** Uses up the fault, if any, that spoils this call. */
  take(on: "send" | "receive"): Fault | undefined;
}

/** An empty queue. */
export function createFaultQueue(): FaultQueue {
  const waiting: Record<"send" | "receive", { fault: Fault; left: number }[]> = { send: [], receive: [] };
  return {
    controls: {
      inject(fault, { on = "send", times = 1 } = {}) {
        if (times > 0) waiting[on].push({ fault, left: times });
      },
      clearFaults() {
        waiting.send = [];
        waiting.receive = [];
      },
    },
    take(on) {
      const next = waiting[on][0];
      if (next && --next.left <= 0) waiting[on].shift();
      return next?.fault;
    },
  };
}
