import { randomUUID } from "node:crypto";
import type { Turn } from "../conversation/turn.ts";
import type { AppServer } from "./app-server.ts";
import { textInput } from "./protocol.ts";

interface Waiting {
  readonly text: string;
  settle(isTaken: boolean): void;
  /** The last of Codex's turns that the words were offered to. */
  offeredTo?: string;
}

/**
 * Words on their way into a running turn. Codex accepts them at once, but drops them if the turn is interrupted
 * before its next call to the model. So they count as taken only when Codex echoes them.
 */
export class Steering {
  readonly #server: AppServer;
  readonly #thread: { readonly threadId: string; readonly turnId?: string };
  readonly #waiting = new Map<string, Waiting>();

  constructor(server: AppServer, thread: { readonly threadId: string; readonly turnId?: string }) {
    this.#server = server;
    this.#thread = thread;
  }

  /** Resolves to whether Codex took the words before `turn` ended. */
  async give(text: string, turn: Turn): Promise<boolean> {
    const id = randomUUID();
    const isTaken = await new Promise<boolean>((settle) => {
      this.#waiting.set(id, { text, settle });
      void turn.ended.then(() => settle(false));
      this.offer();
    });
    this.#waiting.delete(id);
    return isTaken;
  }

  /** Call it as each of Codex's turns starts: one turn in the chat may span several, as around a plan. */
  offer(): void {
    const { threadId, turnId } = this.#thread;
    for (const [id, waiting] of this.#waiting) {
      if (!turnId || waiting.offeredTo === turnId) continue;
      waiting.offeredTo = turnId;
      const input = [textInput(waiting.text)];
      // Refused by a turn that has just ended, and by a compaction.
      this.#server
        .request("turn/steer", { threadId, expectedTurnId: turnId, clientUserMessageId: id, input })
        .catch(() => {});
    }
  }

  echoed(id: string): void {
    this.#waiting.get(id)?.settle(true);
    this.#waiting.delete(id);
  }
}
