import type { Json, TurnEvent } from "@coffer/agent-registry";
import type { Services } from "../context.ts";
import { LIMITS } from "../limits.ts";
import type { Turn } from "../store/records.ts";
import { cleanDeep, storable } from "../support/clean.ts";

const wholeCount = (amount: number): number =>
  Number.isFinite(amount) && amount > 0 ? Math.round(amount) : 0;

/** All that an agent has reported of one turn, made fit to store. */
export class TurnOutput {
  readonly #services: Services;
  readonly #texts: string[] = [];
  #posted = 0;
  #characters = 0;
  #tools = 0;
  #inputTokens = 0;
  #outputTokens = 0;
  #model: string | undefined;
  #resume: { readonly state: Json } | undefined;

  constructor(services: Services) {
    this.#services = services;
  }

  get reply(): string {
    return this.#texts.join("\n\n");
  }

  record(event: TurnEvent): void {
    const { clean, messages } = this.#services;
    if (event.type === "tool-start") this.#tools++;
    else if (event.type === "resume") this.#resume = { state: cleanDeep(event.state, storable) };
    else if (event.type === "usage") {
      this.#inputTokens += wholeCount(event.inputTokens);
      this.#outputTokens += wholeCount(event.outputTokens);
      if (event.model) this.#model = clean(event.model);
    } else if (event.type === "text" && event.text.trim()) {
      this.#characters += event.text.length;
      if (this.#characters > LIMITS.replyCharacters)
        throw new Error(messages.causeReplyTooLong(LIMITS.replyCharacters));
      this.#texts.push(clean(event.text));
    }
  }

  /** The part of the reply that has not gone to the outbox yet. */
  takeUnposted(): string {
    const text = this.#texts.slice(this.#posted).join("\n\n");
    this.#posted = this.#texts.length;
    return text;
  }

  /** The agent's latest state, if it has changed since it was last taken. */
  takeResume(): { readonly state: Json } | undefined {
    const resume = this.#resume;
    this.#resume = undefined;
    return resume;
  }

  /** The turn with the counts so far. */
  tally(turn: Turn): Turn {
    const known = this.#inputTokens + this.#outputTokens > 0;
    return {
      ...turn,
      tools: this.#tools,
      model: this.#model ?? turn.model,
      inputTokens: known ? this.#inputTokens : null,
      outputTokens: known ? this.#outputTokens : null,
    };
  }
}
