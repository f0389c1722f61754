import type { RequestPermissionResponse } from "@agentclientprotocol/sdk";
import type { Owner, TurnEvent, TurnRequest } from "@coffer/agent-registry";
import { unlessAborted } from "../process/waiting.ts";
import type { SessionListener } from "./connection.ts";
import { decide } from "./permission.ts";
import { createTranscript, type Transcript } from "./transcript.ts";

/** The protocol does not say when output that nobody asked for has ended, so a pause stands for that. */
const PAUSE_MS = 1_500;

const ABSENT_OWNER: Owner = { approve: async () => false, ask: async () => undefined };

/** Hands over what an agent says or asks between turns, as turns of its own. */
export function listenBetweenTurns(
  { takeTurn }: TurnRequest["conversation"],
  allowAll: boolean,
): SessionListener {
  const left = new AbortController();
  let heard: { transcript: Transcript; events: TurnEvent[]; pause: NodeJS.Timeout } | undefined;

  function flush(): void {
    if (!heard) return;
    const { transcript, events, pause } = heard;
    heard = undefined;
    clearTimeout(pause);
    transcript.end();
    if (!events.some(({ type }) => type === "text")) return;
    takeTurn(async function* () {
      yield* events;
    });
  }

  return {
    leave() {
      flush();
      left.abort();
    },
    permission(asked, takenBack) {
      const withdrawn = AbortSignal.any([takenBack, left.signal]);
      if (allowAll) return decide(asked, { owner: ABSENT_OWNER, allowAll, withdrawn });
      const toolCall = heard?.transcript.tool(asked.toolCall) ?? asked.toolCall;
      flush();
      const decided = new Promise<RequestPermissionResponse>((resolve) =>
        // biome-ignore lint/correctness/useYield: this turn only borrows the owner.
        takeTurn(async function* ({ owner }) {
          if (!withdrawn.aborted)
            resolve(await decide({ ...asked, toolCall }, { owner, allowAll, withdrawn }));
        }),
      );
      return unlessAborted(decided, withdrawn).catch(() => ({ outcome: { outcome: "cancelled" } }));
    },
    update(update) {
      if (!heard) {
        const events: TurnEvent[] = [];
        const transcript = createTranscript((event) => events.push(event));
        heard = { transcript, events, pause: setTimeout(flush, PAUSE_MS).unref() };
      }
      heard.pause.refresh();
      heard.transcript.update(update);
    },
  };
}
