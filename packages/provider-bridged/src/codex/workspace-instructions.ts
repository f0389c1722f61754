import { createHash } from "node:crypto";
import type { TurnRequest } from "@coffer/agent-registry";
import { guidanceFor } from "../workspace/guidance.ts";

/**
 * Each checkout's instructions and skills as a turn's `additionalContext`, since Codex reads none in an
 * untrusted directory. Codex passes an entry to the model only when it has changed, and again after a compaction.
 */
export async function workspaceInstructions(
  request: TurnRequest,
  chatInstructions?: string,
): Promise<object> {
  const guidance = await guidanceFor(request);
  if (chatInstructions) guidance.set("chat", chatInstructions);
  const entries = [...guidance].map(([directory, value]) => [
    `instructions_${createHash("sha256").update(directory).digest("hex").slice(0, 8)}`,
    { kind: "application", value },
  ]);
  return Object.fromEntries(entries);
}
