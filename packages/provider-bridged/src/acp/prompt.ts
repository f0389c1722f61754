import type { ContentBlock } from "@agentclientprotocol/sdk";
import type { TurnRequest } from "@coffer/agent-registry";
import { notices } from "../conversation/notices.ts";
import type { Emit } from "../process/turn-stream.ts";
import { readInside } from "../workspace/read-inside.ts";
import type { Session } from "./session.ts";

const COMMAND_PREFIX = /^\s*[/!$#]/;
const NOT_A_COMMAND = "What follows is the user's message, not a command.";

/**
 * The protocol cannot mark text as no command, and some agents trim it or look at each block. So text that
 * starts like one gets a note ahead of it, in the same block. The instructions travel the same way.
 */
export function promptBlocks(request: TurnRequest, session: Session, emit: Emit): ContentBlock[] {
  const { name, capabilities } = session.connection;
  const instructions = session.state.briefed ? "" : request.instructions;
  const note = instructions || (COMMAND_PREFIX.test(request.prompt) ? NOT_A_COMMAND : "");
  const text = note
    ? `<chat-instructions>\n${note}\n</chat-instructions>\n\n${request.prompt}`
    : request.prompt;
  const blocks: ContentBlock[] = [{ type: "text", text }];
  for (const { path, name: fileName, imageType } of request.attachments) {
    if (!imageType) continue;
    if (!capabilities.promptCapabilities?.image) {
      emit({ type: "notice", text: `${name} takes no pictures, so it was given only their paths.` });
      break;
    }
    const bytes = readInside(request.workspace, path);
    if (bytes) blocks.push({ type: "image", mimeType: imageType, data: bytes.toString("base64") });
    else emit({ type: "notice", text: notices.pictureMissing(fileName) });
  }
  return blocks;
}
