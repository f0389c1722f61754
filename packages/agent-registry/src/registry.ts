import { checkKeys } from "./check-keys.ts";
import { CofferError, errorMessage } from "./coffer-error.ts";
import type { Language } from "./language.ts";
import type { AgentProvider, Availability } from "./provider.ts";
import { type AgentFunction, textAgent } from "./text-agent.ts";
import type { Role } from "./turn-request.ts";

const HOUR_MS = 3_600_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const KEY = /^[a-z0-9][a-z0-9_-]{0,31}$/i;

/** An agent under its key, with the limits that the switchboard holds it to. */
export interface Agent {
  readonly key: string;
  readonly provider: AgentProvider;
  /** An auxiliary agent can be called by the host, and is never a routing target. */
  readonly role: "routable" | "auxiliary";
  /** Two hours unless set. Time spent waiting for the owner does not count. */
  readonly turnTimeoutMs: number;
  /** One hour unless set, counted from the request's delivery. */
  readonly approvalTimeoutMs: number;
}

interface AgentSettings extends Partial<Omit<Agent, "key" | "provider">> {
  readonly provider: AgentFunction | AgentProvider;
}

/** A function, a provider, or either of them with settings. */
export type AgentDefinition = AgentFunction | AgentProvider | AgentSettings;

/** The agents that a switchboard can reach. Keys are matched in any letter case. */
export interface AgentRegistry {
  register(key: string, definition: AgentDefinition): void;
  /** Any agent, auxiliary ones included. */
  get(key: string): Agent | undefined;
  /** The agents that a chat may be routed to, in the order they were registered. */
  routable(): Agent[];
  /** Never rejects: a check that fails makes the agent unavailable. */
  availability(key: string, language?: Language, role?: Role): Promise<Availability>;
  /** Closes every provider. */
  close(): Promise<void>;
}

/**
 * Makes a registry, with `definitions` registered in order.
 *
 * ```ts
 * const agents = createRegistry({ shout: (prompt) => prompt.toUpperCase() });
 * ```
 */
export function createRegistry(definitions: Readonly<Record<string, AgentDefinition>> = {}): AgentRegistry {
  const agents = new Map<string, Agent>();
  const registry: AgentRegistry = {
    register(key, definition) {
      if (!KEY.test(key)) {
        throw new CofferError(
          "INVALID_AGENT_KEY",
          `"${key}" cannot be an agent key. Use up to 32 letters, digits, "_" and "-".`,
        );
      }
      if (registry.get(key)) {
        throw new CofferError(
          "DUPLICATE_AGENT",
          `An agent is already registered as "${key}". Use another key.`,
        );
      }
      agents.set(key.toLowerCase(), toAgent(key, definition));
    },
    get: (key) => agents.get(key.toLowerCase()),
    routable: () => [...agents.values()].filter((agent) => agent.role === "routable"),
    async availability(key, language, role) {
      const agent = registry.get(key);
      if (!agent) return { available: false, reason: "no agent is registered under this key" };
      try {
        return (await agent.provider.availability?.(language, role)) ?? { available: true };
      } catch (error) {
        return { available: false, reason: errorMessage(error, language) };
      }
    },
    async close() {
      await Promise.allSettled([...agents.values()].map(async (agent) => agent.provider.close?.()));
    },
  };
  for (const [key, definition] of Object.entries(definitions)) registry.register(key, definition);
  return registry;
}

function toAgent(key: string, definition: AgentDefinition): Agent {
  const settings: Partial<AgentSettings & AgentProvider> = Object(definition);
  const { role = "routable", turnTimeoutMs = 2 * HOUR_MS, approvalTimeoutMs = HOUR_MS } = settings;
  const given = settings.run ? settings : (settings.provider ?? definition);
  const provider = (typeof given === "function" ? textAgent(given) : given) as AgentProvider | undefined;

  function invalid(message: string): never {
    throw new CofferError("INVALID_OPTION", message);
  }
  function timeout(name: string, ms: number): number {
    if (typeof ms === "number" && ms > 0) return Math.min(ms, LONGEST_TIMER_MS);
    return invalid(`The ${name} of the agent "${key}" must be a number of milliseconds above 0.`);
  }

  if (typeof provider?.run !== "function") {
    invalid(
      `The agent "${key}" must be a function, a provider with a run method, or { provider } with either.`,
    );
  }
  // A provider may have members of its own, so only settings are held to a list.
  if (!settings.run && settings.provider) {
    const known = ["provider", "role", "turnTimeoutMs", "approvalTimeoutMs"] as const;
    checkKeys(definition as AgentSettings, `The settings of the agent "${key}"`, known);
  }
  if (role !== "routable" && role !== "auxiliary") {
    invalid(`The role of the agent "${key}" must be "routable" or "auxiliary".`);
  }
  return {
    key,
    provider,
    role,
    turnTimeoutMs: timeout("turnTimeoutMs", turnTimeoutMs),
    approvalTimeoutMs: timeout("approvalTimeoutMs", approvalTimeoutMs),
  };
}
