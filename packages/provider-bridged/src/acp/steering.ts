import type { Turn } from "../conversation/turn.ts";

/** Qwen Code drops the messages past this many in one answer. */
const MOST_AT_ONCE = 10;

/** Words for a running turn. The protocol cannot send any, but Qwen Code asks for them after its tool calls. */
export class Steering {
  readonly #waiting = new Map<(isTaken: boolean) => void, string>();

  /** Resolves to whether the agent fetched the words before `turn` ended. */
  give(text: string, turn: Turn): Promise<boolean> {
    return new Promise((settle) => {
      this.#waiting.set(settle, text);
      void turn.ended.then(() => {
        this.#waiting.delete(settle);
        settle(false);
      });
    });
  }

  take(): string[] {
    return [...this.#waiting].slice(0, MOST_AT_ONCE).map(([settle, text]) => {
      this.#waiting.delete(settle);
      settle(true);
      return text;
    });
  }
}
