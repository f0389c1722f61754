import type { Language, Translated, TurnEvent } from "@coffer/agent-registry";
import type { Emit } from "./turn-stream.ts";
import { inLanguage } from "./words.ts";

/** One turn as a CLI reports it. Whatever arrives after its end is dropped, so it reaches no other turn. */
export class Turn {
  /** Resolves when the turn is over, to its error if it failed. */
  readonly ended: Promise<Error | undefined>;
  readonly #emit: Emit;
  readonly #language: Language | undefined;
  readonly #tools = new Set<string>();
  readonly #topics = new Set<string>();
  #settle: (error?: Error) => void = () => {};
  #over = false;
  #waits = false;

  constructor(emit: Emit, language: Language | undefined) {
    this.#language = language;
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
    if (event.type === "usage" && event.inputTokens + event.outputTokens === 0 && !event.costUsd) return;
    if (event.type === "tool-end" && !this.#tools.has(event.id)) return;
    if (event.type === "tool-start") this.#tools.add(event.id);
    this.#emit(event);
  }

  /** Names the model of a turn that may end before any tokens are counted. */
  nameModel(model: string): void {
    if (!this.#over) this.#emit({ type: "usage", inputTokens: 0, outputTokens: 0, model });
  }

  notice(words: Translated): void {
    this.emit({ type: "notice", text: inLanguage(words, this.#language) });
  }

  /** Tells `/status` what the turn is waiting for, or with null, that it no longer is. */
  waitFor(what: Translated | null): void {
    if (!what && !this.#waits) return;
    this.#waits = what !== null;
    this.emit({ type: "status", waitingFor: what && inLanguage(what, this.#language) });
  }

  /** Gives a notice, unless this turn has had one on the same topic. */
  noticeOnce(topic: "retry" | "noise" | "model" | "sub-agent", words: Translated): void {
    if (this.#topics.has(topic)) return;
    this.#topics.add(topic);
    this.notice(words);
  }

  startedTool(id: string): boolean {
    return this.#tools.has(id);
  }

  end(error?: Error): void {
    this.#over = true;
    this.#settle(error);
  }
}
