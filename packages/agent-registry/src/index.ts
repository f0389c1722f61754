/**
 * The contract that an agent implements, and the registry that holds agents by key.
 *
 * @example
 * ```ts
 * import { type AgentProvider, createRegistry } from "@coffer/agent-registry";
 *
 * const echo: AgentProvider = {
 *   async *run({ prompt }) {
 *     yield { type: "text", text: `You said: ${prompt}` };
 *   },
 * };
 * const agents = createRegistry({ echo });
 * ```
 *
 * @module
 */
export { checkKeys } from "./check-keys.ts";
export { CofferError, errorMessage, isCofferError } from "./coffer-error.ts";
export { type Guard, startGuard, type Tree } from "./guard.ts";
export type { Json } from "./json.ts";
export { LANGUAGES, type Language, type Translated } from "./language.ts";
export { type Logger, silentLogger } from "./logger.ts";
export type { ApprovalRequest, Owner, PlanReview, Question } from "./owner.ts";
export {
  type AgentPlugin,
  type AgentPluginContext,
  CONTRACT_VERSION,
  defineAgentPlugin,
  type PluginManifest,
  type SandboxOptions,
} from "./plugin.ts";
export type { AgentDetails, AgentProvider, Availability, Models, Skill } from "./provider.ts";
export { readBounded } from "./read-bounded.ts";
export { type Agent, type AgentDefinition, type AgentRegistry, createRegistry } from "./registry.ts";
export { removeDirectory } from "./remove-directory.ts";
export type { AdoptedSession, Terminal, TerminalRequest } from "./terminal.ts";
export { type AgentFunction, textAgent } from "./text-agent.ts";
export { checkTurnEvent, type Quota, type TurnEvent } from "./turn-event.ts";
export type {
  Attachment,
  ExpectedTurn,
  HostTool,
  PastTurn,
  Requester,
  Role,
  TurnControls,
  TurnOrigin,
  TurnRequest,
  UnpromptedTurn,
  Workplace,
} from "./turn-request.ts";
export { readWorkspaceFile, type WorkspaceFile } from "./workspace-file.ts";
