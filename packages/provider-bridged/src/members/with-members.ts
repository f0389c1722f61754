import {
  type AgentProvider,
  errorMessage,
  type Owner,
  removeDirectory,
  type TurnRequest,
  type Workplace,
} from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";
import { createProcessPool, type ProcessPool } from "../process/pool.ts";
import { personalDirectory } from "../sandbox/policy.ts";
import { isMember, needsSandbox } from "./member.ts";

/** The operator's keys and name, as tools find them. */
const IDENTITY = /^(SSH_AUTH_SOCK|GNUPGHOME|GIT_((AUTHOR|COMMITTER)_\w+|SSH\w*|CONFIG\w*))$/;

/** Stands for members in general, for the questions that are about none of them. */
const ANY_MEMBER = "any-member";

/** All of one agent's bridges count against the same pool. */
export type Pooled<Options> = Options & { readonly pool: ProcessPool };

/** How one CLI is set up for each role. */
interface Roles<Options> {
  readonly name: string;
  forOwners(options: Pooled<Options>): AgentProvider;
  /** The options are already confined. What the CLI keeps of the member belongs in `personal`. */
  forMember(options: Pooled<Options>, personal: string): MembersBridge;
}

/** A bridge that serves one member. */
interface MembersBridge {
  readonly provider: AgentProvider;
  /** Brings the member's settings up to date with the operator's. It is called before each use. */
  refresh?(): void;
}

/** Gives each member a bridge of their own, so that they share no process, session or setting with anyone. */
export function withMembers<Options extends BridgeOptions>(
  given: Options,
  roles: Roles<Options>,
): AgentProvider {
  const options = { ...given, pool: given.pool ?? createProcessPool() };
  const owners = roles.forOwners(options);
  const members = new Map<string, MembersBridge>();
  const all = (): AgentProvider[] => [owners, ...[...members.values()].map(({ provider }) => provider)];

  function bridgeOf(personId: string): AgentProvider {
    const bridge =
      members.get(personId) ?? roles.forMember(confined(options), personalDirectory(options, personId));
    members.set(personId, bridge);
    bridge.refresh?.();
    return bridge.provider;
  }

  const take = (kind: "run" | "compact"): AgentProvider["run"] =>
    async function* (request) {
      const personId = request.requester?.personId ?? "";
      if (isMember(request)) return yield* bridgeOf(personId)[kind]?.(asMembers(request)) ?? [];
      // A member who has become an owner may still have this conversation open.
      void members.get(personId)?.provider.release?.(request.conversation.id);
      yield* owners[kind]?.(request) ?? [];
    };

  return {
    ...owners,
    run: take("run"),
    ...(owners.compact && { compact: take("compact") }),
    ...(owners.steer && {
      async steer(conversationId, text) {
        const taken = await Promise.all(all().map((provider) => provider.steer?.(conversationId, text)));
        return taken.includes(true);
      },
    }),
    async prepare(expected) {
      if (!isMember(expected)) return owners.prepare?.(expected);
      await bridgeOf(expected.requester?.personId ?? "").prepare?.({ ...expected, repositories: [] });
    },
    leave(conversationId) {
      for (const provider of all()) provider.leave?.(conversationId);
    },
    async skills(workplace) {
      const provider = isMember(workplace) ? bridgeOf(ANY_MEMBER) : owners;
      return (
        (await provider.skills?.(isMember(workplace) ? { ...workplace, repositories: [] } : workplace)) ?? []
      );
    },
    async availability(language, role) {
      const provider = role === "member" ? bridgeOf(ANY_MEMBER) : owners;
      const answer = (await provider.availability?.(language)) ?? { available: true };
      if (role !== "member" || !answer.available || answer.details?.sandboxed) return answer;
      return { available: false, reason: errorMessage(needsSandbox(roles.name), language) };
    },
    background: (conversationId) => all().flatMap((provider) => provider.background?.(conversationId) ?? []),
    async release(conversationId) {
      await Promise.all(all().map((provider) => provider.release?.(conversationId)));
    },
    async forget(workplace: Workplace, conversations) {
      const personId = workplace.requester?.personId;
      await Promise.all(conversations.map(({ id }) => owners.release?.(id)));
      // They may have had either role before.
      await owners.forget?.(workplace, conversations);
      if (personId === undefined) return;
      await members.get(personId)?.provider.close?.();
      members.delete(personId);
      await removeDirectory(personalDirectory(options, personId));
    },
    async close() {
      await Promise.all(all().map((provider) => provider.close?.()));
    },
  };
}

/** The operator's options, less all that widens a sandbox or speaks for the operator. Allowed hosts stay. */
function confined<Options extends BridgeOptions>(options: Options): Options {
  return {
    ...options,
    permissions: "ask",
    sandbox: { hosts: options.sandbox?.hosts },
    environment: withoutIdentity(options.environment),
    env: withoutIdentity(options.env ?? {}),
  };
}

export function withoutIdentity<Value>(variables: Readonly<Record<string, Value>>): Record<string, Value> {
  return Object.fromEntries(Object.entries(variables).filter(([name]) => !IDENTITY.test(name)));
}

/** What stays inside the sandbox needs no approval, so whatever a bridge asks about is for an owner to decide. */
function asMembers(request: TurnRequest): TurnRequest {
  const escalating = (owner: Owner): Owner => ({
    approve: (asked, withdrawn) => owner.approve({ ...asked, needsOwner: true }, withdrawn),
    ask: (question, withdrawn) => owner.ask(question, withdrawn),
    reviewPlan: owner.reviewPlan?.bind(owner),
  });
  const { conversation } = request;
  return {
    ...request,
    repositories: [],
    owner: escalating(request.owner),
    conversation: {
      ...conversation,
      takeTurn: (turn) =>
        conversation.takeTurn((controls) => turn({ ...controls, owner: escalating(controls.owner) })),
    },
  };
}
