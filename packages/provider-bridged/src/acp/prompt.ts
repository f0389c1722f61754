import { readFile } from "node:fs/promises";
import type { ContentBlock } from "@agentclientprotocol/sdk";
import type { TurnRequest } from "@coffer/agent-registry";
import type { Emit } from "../process/turn-stream.ts";
import type { Session } from "./session.ts";

const COMMAND_PREFIX = /^\s*[/!$#]/;
const NOT_A_COMMAND = "What follows is the user's message, not a command.";

/**
 * The protocol cannot mark text as no command, and some agents trim it or look at each block. So text that
 * starts like one gets a note ahead of it, in the same block. The instructions travel the same way.
 */
export async function promptBlocks(
  request: TurnRequest,
  session: Session,
  emit: Emit,
): Promise<ContentBlock[]> {
  const { name, capabilities } = session.connection;
  const instructions = session.state.briefed ? "" : request.instructions;
  const note = instructions || (COMMAND_PREFIX.test(request.prompt) ? NOT_A_COMMAND : "");
  const text = note
    ? `<chat-instructions>\n${note}\n</chat-instructions>\n\n${request.prompt}`
    : request.prompt;
  const blocks: ContentBlock[] = [{ type: "text", text }];
  for (const { path, imageType } of request.attachments) {
    if (!imageType) continue;
    if (!capabilities.promptCapabilities?.image) {
      emit({ type: "notice", text: `${name} takes no pictures, so it was given only their paths.` });
      break;
    }
    blocks.push({ type: "image", mimeType: imageType, data: await readFile(path, "base64") });
  }
  return blocks;
}
