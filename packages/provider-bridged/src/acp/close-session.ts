import type { ClientContext, InitializeResponse } from "@agentclientprotocol/sdk";
import { z } from "zod";
import type { AgentProcess } from "../process/agent-process.ts";

/** Ends one session and all that it has running. Rejects if the agent refuses. */
export type CloseSession = (sessionId: string) => Promise<unknown>;

/** How this agent closes a session, if it can. */
export function sessionCloser(
  { agentCapabilities, agentInfo }: InitializeResponse,
  agent: ClientContext,
  process: AgentProcess,
): CloseSession | undefined {
  if (agentInfo?.name === "qwen-code") {
    // It has a call of its own for this, which leaves detached commands running. Each bears the session's id.
    return async (sessionId) => {
      // A shorter id could match processes that are not the session's.
      const commands = process.markedWith("QWEN_CODE_SESSION_ID", z.guid().parse(sessionId));
      await agent.request("qwen/control/session/close", { sessionId });
      await commands.endTree();
    };
  }
  if (!agentCapabilities?.sessionCapabilities?.close) return undefined;
  return (sessionId) => agent.request("session/close", { sessionId });
}
