import type { AgentProvider, AgentRegistry } from "@coffer/agent-registry";
import { attempt } from "../support/waiting.ts";

/** Holds the registry that is in force, and closes a provider that has left it once its last turn has ended. */
export class Providers {
  #registry: AgentRegistry;
  /** How many turns each one is running. */
  readonly #turns = new Map<AgentProvider, number>();
  readonly #retired = new Set<AgentProvider>();

  constructor(registry: AgentRegistry) {
    this.#registry = registry;
  }

  get registry(): AgentRegistry {
    return this.#registry;
  }

  /** Call it as a turn starts, and its result as the turn ends. */
  use(provider: AgentProvider, conversationId: string): () => void {
    this.#turns.set(provider, (this.#turns.get(provider) ?? 0) + 1);
    return () => {
      const left = (this.#turns.get(provider) ?? 1) - 1;
      if (left > 0) this.#turns.set(provider, left);
      else this.#turns.delete(provider);
      // The conversation's next turn goes to the new provider, which must find its session free.
      if (left > 0 && this.#retired.has(provider))
        void ignoreFailure(() => provider.release?.(conversationId));
      this.#closeIdle();
    };
  }

  replace(registry: AgentRegistry): void {
    for (const { provider } of this.#registry.routable()) this.#retired.add(provider);
    for (const { provider } of registry.routable()) this.#retired.delete(provider);
    this.#registry = registry;
    this.#closeIdle();
  }

  async close(): Promise<void> {
    const retired = [...this.#retired].map((provider) => ignoreFailure(() => provider.close?.()));
    this.#retired.clear();
    await Promise.all([this.#registry.close(), ...retired]);
  }

  #closeIdle(): void {
    for (const provider of this.#retired) {
      if (this.#turns.has(provider)) continue;
      this.#retired.delete(provider);
      void ignoreFailure(() => provider.close?.());
    }
  }
}

/** A provider that is on its way out can do no more harm by failing. */
async function ignoreFailure(call: () => Promise<void> | undefined): Promise<void> {
  await attempt(call).catch(() => {});
}
