import type { TurnEvent } from "@coffer/agent-registry";
import type { Emit } from "./turn-stream.ts";

/** One turn as a CLI reports it. Whatever arrives after its end is dropped, so it reaches no other turn. */
export class Turn {
  /** Resolves when the turn is over, to its error if it failed. */
  readonly ended: Promise<Error | undefined>;
  readonly #emit: Emit;
  readonly #tools = new Set<string>();
  readonly #topics = new Set<string>();
  #settle: (error?: Error) => void = () => {};
  #over = false;

  constructor(emit: Emit) {
    this.#emit = emit;
    this.ended = new Promise((resolve) => {
      this.#settle = resolve;
    });
  }

  get over(): boolean {
    return this.#over;
  }

  emit(event: TurnEvent): void {
    if (this.#over) return;
    if (event.type === "text" && !event.text.trim()) return;
    if (event.type === "usage" && event.inputTokens + event.outputTokens === 0) return;
    if (event.type === "tool-end" && !this.#tools.has(event.id)) return;
    if (event.type === "tool-start") this.#tools.add(event.id);
    this.#emit(event);
  }

  /** Gives a notice, unless this turn has had one on the same topic. */
  noticeOnce(topic: "retry" | "noise" | "model", text: string): void {
    if (this.#topics.has(topic)) return;
    this.#topics.add(topic);
    this.emit({ type: "notice", text });
  }

  startedTool(id: string): boolean {
    return this.#tools.has(id);
  }

  end(error?: Error): void {
    this.#over = true;
    this.#settle(error);
  }
}
