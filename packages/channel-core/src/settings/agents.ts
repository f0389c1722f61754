import type { Agent, AgentRegistry, Availability, Language, Quota, Role } from "@coffer/agent-registry";
import { within } from "../support/waiting.ts";
import { LIMITS } from "./limits.ts";
import { Providers } from "./providers.ts";

/** An agent's latest failed turn on this instance. */
export interface AgentFailure {
  readonly at: number;
  readonly cause: string;
  readonly channel: string;
  /** The name of the person whose turn it was, or else their id. */
  readonly person: string;
  /** How many turns have failed since the last that did not. 0 means that the agent has worked since. */
  readonly inARow: number;
}

/** What is known of the agents, whoever is asking. */
class Knowledge {
  /** The checks that are under way. One that hangs is not started again, nor waited for twice. */
  readonly checks = new Map<string, Promise<Availability | undefined>>();
  readonly lastAnswers = new Map<Agent, Availability>();
  readonly quotas = new Map<string, readonly Quota[]>();
  readonly failures = new Map<string, AgentFailure>();
}

/** The agents that a chat can be routed to, and what is known of whether they work. */
export class Agents {
  #providers: Providers;
  #known = new Knowledge();
  #role: Role = "owner";
  /** In lower case. All of them unless set. */
  #keys: readonly string[] | undefined;

  constructor(registry: AgentRegistry) {
    this.#providers = new Providers(registry);
  }

  /** The same agents as a member sees them. */
  forMembers(keys: readonly string[] | undefined): Agents {
    const view = new Agents(this.#providers.registry);
    view.#providers = this.#providers;
    view.#known = this.#known;
    view.#role = "member";
    view.#keys = keys?.map((key) => key.toLowerCase());
    return view;
  }

  get(key: string | null | undefined): Agent | undefined {
    const agent = key ? this.#providers.registry.get(key) : undefined;
    return agent?.role === "routable" && (this.#keys?.includes(agent.key.toLowerCase()) ?? true)
      ? agent
      : undefined;
  }

  all(): Agent[] {
    return this.#providers.registry.routable().filter(({ key }) => this.get(key));
  }

  /** Undefined if the agent does not answer in time. */
  availability(agent: Agent, language: Language = "en"): Promise<Availability | undefined> {
    const id = `${agent.key} ${language} ${this.#role}`;
    const running = this.#known.checks.get(id);
    if (running) return running;
    const answer = this.#providers.registry
      .availability(agent.key, language, this.#role)
      .then((availability) => {
        this.#known.checks.delete(id);
        if (language === "en" && this.#role === "owner") this.#known.lastAnswers.set(agent, availability);
        return availability;
      });
    const check = within(LIMITS.agentAnswerMs, answer);
    this.#known.checks.set(id, check);
    return check;
  }

  /** The same, but an agent that takes longer than `patienceMs` is described by its last answer, if it has given one. */
  async recentAvailability(agent: Agent, patienceMs: number): Promise<Availability | undefined> {
    const answer = this.availability(agent).then((availability) => ({ availability }));
    const prompt = await within(patienceMs, answer);
    return prompt ? prompt.availability : (this.#known.lastAnswers.get(agent) ?? (await answer).availability);
  }

  /** For a channel that names no default. If none is available it is the first, whose turn will say why. */
  async firstAvailable(): Promise<Agent | undefined> {
    const agents = this.all();
    if (agents.length === 1) return agents[0];
    for (const agent of agents) {
      if ((await this.availability(agent))?.available) return agent;
    }
    return agents[0];
  }

  /** Another agent that is not known to be unavailable. */
  alternativeTo(agent: Agent | undefined): Agent | undefined {
    return this.all().find(
      (other) => other !== agent && this.#known.lastAnswers.get(other)?.available !== false,
    );
  }

  /** What the agent last said of its account's limits, less those that have reset since. */
  quotas(key: string): Quota[] {
    return (this.#known.quotas.get(key) ?? []).filter(
      ({ used, resetsAt }) => used >= 0 && (resetsAt ?? Infinity) > Date.now(),
    );
  }

  saveQuotas(key: string, quotas: readonly Quota[]): void {
    this.#known.quotas.set(key, quotas);
  }

  lastFailure(key: string): AgentFailure | undefined {
    return this.#known.failures.get(key);
  }

  turnFailed(key: string, failure: Omit<AgentFailure, "inARow">): void {
    this.#known.failures.set(key, { ...failure, inARow: (this.#known.failures.get(key)?.inARow ?? 0) + 1 });
  }

  turnSucceeded(key: string): void {
    const failure = this.#known.failures.get(key);
    if (failure?.inARow) this.#known.failures.set(key, { ...failure, inARow: 0 });
  }

  /** Call it as a turn starts, and its result as the turn ends. */
  use({ provider }: Agent, conversationId: string): () => void {
    return this.#providers.use(provider, conversationId);
  }

  replace(registry: AgentRegistry): void {
    this.#providers.replace(registry);
    this.#known.lastAnswers.clear();
    this.#known.checks.clear();
  }

  close(): Promise<void> {
    return this.#providers.close();
  }
}
