import { join } from "node:path";
import { readInside } from "../workspace/read-inside.ts";
import type { OpenThread } from "./open-thread.ts";

/** In Codex's own order of preference. */
const NAMES = ["AGENTS.override.md", "AGENTS.md"];
const DEFAULT_LIMIT = 32 * 1024;

/**
 * The workspace's AGENTS.md as a turn's `additionalContext`, since Codex reads none in an untrusted
 * directory. Codex passes it to the model only when it has changed, and again after a compaction.
 */
export function workspaceInstructions({ workspace, config }: OpenThread): object {
  for (const name of NAMES) {
    const bytes = readInside(workspace, join(workspace, name), config.project_doc_max_bytes ?? DEFAULT_LIMIT);
    const text = new TextDecoder().decode(bytes).trim();
    if (text) return { workspace_instructions: { kind: "application", value: `# ${name}\n\n${text}` } };
  }
  return {};
}
