import { createHash } from "node:crypto";
import type { ContentBlock } from "@agentclientprotocol/sdk";
import type { TurnRequest } from "@coffer/agent-registry";
import type { Turn } from "../conversation/turn.ts";
import { guidanceFor } from "../workspace/guidance.ts";
import { picturesOf } from "../workspace/pictures.ts";
import type { Connection } from "./connection.ts";
import { SANDBOX_INSTRUCTIONS } from "./sandbox/helpers.ts";
import type { ResumeState } from "./session-state.ts";

const COMMAND_PREFIX = /^\s*[/!$#]/;
const NOT_A_COMMAND = "What follows is the user's message, not a command.";

/**
 * What an agent has yet to be told: how to answer and use its sandbox, and each checkout's instructions, when
 * they are new or have changed. Store `guided` once it has answered.
 */
export async function briefing(
  request: TurnRequest,
  state: ResumeState,
  sandboxed: boolean,
): Promise<{ text: string; guided: string[] }> {
  const guidance = [...(await guidanceFor(request)).values()];
  const digest = (text: string) => createHash("sha256").update(text).digest("base64url").slice(0, 16);
  const parts = [
    ...(state.briefed ? [] : [request.instructions, sandboxed && SANDBOX_INSTRUCTIONS]),
    ...guidance.filter((text) => !state.guided?.includes(digest(text))),
  ];
  return { text: parts.filter(Boolean).join("\n\n"), guided: guidance.map(digest) };
}

/**
 * The protocol cannot mark text as no command, and some agents trim it or look at each block. So text that
 * starts like one gets a note ahead of it, in the same block. The instructions travel the same way.
 */
export async function promptBlocks(
  { name, capabilities }: Connection,
  request: TurnRequest,
  instructions: string,
  turn: Turn,
): Promise<ContentBlock[]> {
  const note = instructions || (COMMAND_PREFIX.test(request.prompt) ? NOT_A_COMMAND : "");
  const text = note
    ? `<chat-instructions>\n${note}\n</chat-instructions>\n\n${request.prompt}`
    : request.prompt;
  const blocks: ContentBlock[] = [{ type: "text", text }];
  if (capabilities.promptCapabilities?.image) {
    for (const { mediaType, bytes } of await picturesOf(request, turn)) {
      blocks.push({ type: "image", mimeType: mediaType, data: bytes.toString("base64") });
    }
  } else if (request.attachments.some(({ imageType }) => imageType)) {
    turn.emit({ type: "notice", text: `${name} takes no pictures, so it was given only their paths.` });
  }
  return blocks;
}
