import { dirname, join } from "node:path";
import {
  type AgentProvider,
  type ExpectedTurn,
  errorMessage,
  type TurnControls,
  type TurnEvent,
  type TurnRequest,
  type UnpromptedTurn,
  type Workplace,
} from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";
import { samePolicy, sandboxPolicy } from "../sandbox/policy.ts";
import { isAmong } from "../workspace/paths.ts";
import { statsOf } from "./files.ts";
import { GitGuard, type Territory } from "./guard.ts";
import { protectedPaths, sharedGitDirectories } from "./protected-paths.ts";
import { Shift } from "./shift.ts";

/** How long an agent that does not report its background commands is taken to have some. */
const LINGER_MS = 15 * 60_000;

/** By the file of its record. Agents that share a home share a guard, or one would trust what another planted. */
const guards = new Map<string, GitGuard>();

interface Work {
  readonly shift: Shift;
  readonly request: TurnRequest;
  turns: number;
  /** Until then, a command that the agent has not reported may be running. */
  lingersUntil: number;
}

/**
 * Keeps what an agent writes into git's hooks and settings from running outside its sandbox. `lingers` is for
 * an agent that may leave commands running and cannot say so. `startsInside` is for one that is itself in the
 * sandbox, and so may run what a checkout names as soon as it starts.
 */
export function withGitGuard(
  provider: AgentProvider,
  options: BridgeOptions,
  {
    lingers = false,
    startsInside = false,
  }: { readonly lingers?: boolean; readonly startsInside?: boolean } = {},
): AgentProvider {
  if (options.permissions === "allow") return provider;
  const working = new Map<string, Work>();
  /** Notices of sweeps between turns, by conversation. */
  const untold = new Map<string, string>();
  const territories = new Map<string, { guard: GitGuard; territory: Territory }>();

  let closes = 0;

  function surveyed(workplace: Workplace): { guard: GitGuard; territory: Territory } {
    const { workspace, repositories = [], requester } = workplace;
    const key = JSON.stringify([workspace, repositories, requester?.personId]);
    const found = territories.get(key) ?? survey(options, workplace);
    territories.set(key, found);
    return found;
  }

  function begin(request: TurnRequest): Work {
    const { repositories = [], conversation } = request;
    const { guard, territory } = surveyed(request);
    const shift = new Shift(guard, territory, repositories, () => {
      if (isOver(work)) void end(conversation.id);
    });
    const work = { shift, request, turns: 0, lingersUntil: 0 };
    working.set(conversation.id, work);
    return work;
  }

  function isOver({ turns, lingersUntil, request }: Work): boolean {
    if (turns > 0 || performance.now() < lingersUntil) return false;
    return !provider.background?.(request.conversation.id).length;
  }

  async function end(conversationId: string): Promise<void> {
    const work = working.get(conversationId);
    if (!work) return;
    working.delete(conversationId);
    await finish(work.shift, work.request);
  }

  async function finish(shift: Shift, { conversation, language }: ExpectedTurn): Promise<void> {
    await shift.end().catch((error: unknown) => {
      options.logger?.warn({ cause: errorMessage(error) }, "could not store the record of git's settings");
    });
    const notice = shift.takeNotice(language);
    if (!notice) return;
    options.logger?.warn({ conversation: conversation.id }, notice);
    untold.set(conversation.id, notice);
  }

  async function* guarded(
    request: TurnRequest,
    controls: TurnControls,
    turn: UnpromptedTurn,
  ): AsyncGenerator<TurnEvent> {
    const { id } = request.conversation;
    const earlier = working.get(id);
    if (earlier && !samePolicy(earlier.request, request)) await end(id);
    const work = working.get(id) ?? begin(request);
    const { shift } = work;
    const { owner } = controls;
    let failure: { error: unknown } | undefined;
    let usedTools = false;
    work.turns++;
    try {
      await shift.ready;
      const events = turn({
        ...controls,
        owner: {
          approve: (asked, withdrawn) => shift.approve(owner, asked, withdrawn, request.language),
          ask: (question, withdrawn) => owner.ask(question, withdrawn),
          reviewPlan: owner.reviewPlan?.bind(owner),
        },
      });
      for await (const event of events) {
        usedTools ||= event.type === "tool-start";
        yield event;
      }
    } catch (error) {
      failure = { error };
    } finally {
      work.turns--;
      if (lingers && usedTools) work.lingersUntil = performance.now() + LINGER_MS;
      await (isOver(work) ? end(id) : shift.sweep());
    }
    const text = [untold.get(id), working.has(id) && shift.takeNotice(request.language)]
      .filter(Boolean)
      .join(" ");
    untold.delete(id);
    if (text) yield { type: "notice", text };
    if (failure) throw failure.error;
  }

  const guard = (run: AgentProvider["run"]) => (request: TurnRequest) => {
    const conversation: TurnRequest["conversation"] = {
      ...request.conversation,
      takeTurn: (turn) => request.conversation.takeTurn((controls) => guarded(request, controls, turn)),
    };
    return guarded(request, request, (controls) => run({ ...request, ...controls, conversation }));
  };

  return {
    ...provider,
    run: guard(provider.run),
    ...(provider.compact && { compact: guard(provider.compact) }),
    ...(provider.steer && {
      async steer(conversationId, text) {
        // Until then the turn has not reached the provider.
        await working.get(conversationId)?.shift.ready;
        return provider.steer?.(conversationId, text) ?? false;
      },
    }),
    ...(provider.prepare && {
      // The survey must come before any sandbox starts. What is trusted is still recorded as the turn begins.
      async prepare(expected) {
        const { guard, territory } = surveyed(expected);
        if (!startsInside) {
          await Promise.all([provider.prepare?.(expected), guard.scout(territory)]);
          return;
        }
        const closesBefore = closes;
        const shift = new Shift(guard, territory, expected.repositories ?? [], () => {});
        try {
          await shift.ready;
          if (closes === closesBefore) await provider.prepare?.(expected);
        } finally {
          await finish(shift, expected);
        }
      },
    }),
    async release(conversationId) {
      await provider.release?.(conversationId);
      if (working.get(conversationId)?.turns === 0) await end(conversationId);
    },
    async close() {
      closes++;
      await provider.close?.();
      await Promise.all([...working.keys()].map(end));
    },
  };
}

/** What is read-only is taken once, at the start: a sandbox that is running does not cover what appears later. */
function survey(options: BridgeOptions, request: Workplace): { guard: GitGuard; territory: Territory } {
  const { repositories = [] } = request;
  const { workspace, write, personal } = sandboxPolicy(options, request);
  const file = join(dirname(dirname(personal)), "git-settings.json");
  const guard = guards.get(file) ?? new GitGuard(file, { ...options.environment, ...options.env });
  guards.set(file, guard);
  const shared = sharedGitDirectories(repositories).filter((path) => !isAmong(write, path));
  const readOnly = protectedPaths(options, request).map((path) => [path, statsOf(path)?.ino ?? 0] as const);
  return {
    guard,
    territory: {
      roots: [...new Set([...write, ...shared])],
      tops: [workspace, ...repositories],
      readOnly: new Map(readOnly),
    },
  };
}
